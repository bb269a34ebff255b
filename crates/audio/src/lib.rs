//! What a player hears, mixed from DAT records by the retail client's rules.
//!
//! It opens no device and reads no clock. A [`Soundscape`] is told what happens, and its [`Output`] gives the samples
//! to whoever asks: a sound card's thread, a file or a test.
//!
//! ```no_run
//! use arwic_audio::Soundscape;
//! use arwic_protocol::Sound;
//!
//! let place = arwic_world::Place::from_dats(arwic_dat::Dats::open("dats")?.into());
//! let (mut soundscape, mut output) = Soundscape::new(48_000);
//! soundscape.set_place(Some(&place));
//! soundscape.play_interface(Sound::UI_ENTER_PORTAL);
//! let mut second = vec![0.0; 2 * 48_000];
//! output.fill(&mut second, 2);
//! # Ok::<(), arwic_dat::Error>(())
//! ```

mod ambience;
mod bank;
mod decode;
mod fixtures;
mod floors;
mod limiter;
mod listener;
mod mixer;
mod soundscape;

pub use ambience::Hour;
pub use listener::Listener;
pub use mixer::{Bus, Output};
pub use soundscape::Soundscape;
