//! The client's rules: takes commands and messages, gives events.
//!
//! A [`Session`] owns no socket and reads no clock. `arwic-net` drives one against a server or a capture.
//!
//! ```
//! use arwic_client::{Event, Options, Session, State};
//! use arwic_protocol::{ServerMessage, Wire};
//! use std::time::Duration;
//!
//! let mut session = Session::new(Options::new("ada"));
//! let boot = ServerMessage::AccountBoot { reason: Some(" because the password is wrong".into()) };
//! session.receive(Duration::ZERO, &boot.to_bytes());
//!
//! let reason = Some("The server refused the login because the password is wrong.".into());
//! let last = std::iter::from_fn(|| session.poll_event()).last();
//! assert_eq!(last, Some(Event::State { state: State::Failed, reason }));
//! ```

mod advancement;
mod appraisal;
mod arguments;
mod chat;
mod combat;
mod command;
mod creation;
mod descriptions;
mod dispatch;
mod enchantments;
mod event;
mod external;
mod interact;
mod items;
mod jobs;
mod login;
mod motion;
mod object;
mod objects;
mod outbox;
mod player;
mod policy;
mod portal;
mod preferences;
mod route;
mod session;
mod shop;
mod social;
mod speech;
mod state;
mod stoop;
mod tables;
mod tracking;
mod verbs;

pub use advancement::{Stat, StatValue};
pub use appraisal::Appraisal;
pub use arguments::ParseError;
pub use chat::{ChatKind, ChatLine};
pub use command::{Command, CommandId, DropTarget, Failure};
pub use creation::{CharacterSheet, NewCharacter};
pub use descriptions::Descriptions;
pub use dispatch::MAX_PENDING_COMMANDS;
pub use event::{Event, Item, Sighting};
pub use external::ExternalView;
pub use login::Choice;
pub use motion::{Goal, Keys, MoveCommand, Pose};
pub use object::{Kind, Object};
pub use objects::{MAX_OBJECTS, Objects};
pub use player::{Player, Pool, Vitals};
pub use policy::UseMeaning;
pub use preferences::{PlayerOption, SHORTCUT_SLOTS};
pub use session::{MessageCounts, Options, Session};
pub use shop::{Shop, Ware};
pub use social::{Allegiance, Fellow, Fellowship, Person, Question, Social};
pub use speech::{Channel, LONGEST_SPEECH};
pub use state::{Cause, Ending, State};
pub use tables::Spell;
pub use verbs::Verb;
