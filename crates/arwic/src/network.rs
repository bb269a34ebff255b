//! The flags that every command with a connection shares.

use crate::failure::Failure;
use arwic_client::{Cause, Ending};
use arwic_net::{Conditions, ConnectOptions};
use arwic_wire::Password;
use std::path::PathBuf;
use std::time::Duration;

/// A bad network to simulate.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Network")]
pub(crate) struct NetworkConditions {
    /// Lose this share of datagrams each way, as 0.2 or 20%, and double and damage a tenth as many
    #[arg(long, value_name = "SHARE", value_parser = share)]
    loss: Option<f64>,
    /// Delay each datagram by 1 to 1.5 times this many milliseconds, which also reorders them
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    delay: Option<Duration>,
    /// Lose everything for 5 s in every 40
    #[arg(long)]
    blackouts: bool,
    /// Seeds what is left to chance, so that a run can be repeated
    #[arg(long, value_name = "N", default_value_t)]
    pub(crate) seed: u64,
    /// Milliseconds to leave the server for its password check before answering it [default: 200]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    handshake_delay: Option<Duration>,
}

#[derive(clap::Args, Default)]
pub(crate) struct NetworkArgs {
    /// Write the traffic to a pcap file, without the password
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    network: NetworkConditions,
}

impl NetworkConditions {
    pub(crate) fn options(&self, password: Password) -> ConnectOptions {
        let mut options = ConnectOptions::new(password);
        let bad = Conditions::bad(self.loss.unwrap_or_default(), self.delay.unwrap_or_default());
        options.conditions = Conditions { blackouts: self.blackouts, ..bad };
        options.seed = self.seed;
        options.handshake_delay = self.handshake_delay.unwrap_or(options.handshake_delay);
        if self.blackouts || (bad.loss > 0.0 && bad.loss < 1.0) {
            // On this network some tries are expected to fail, and each costs seconds.
            options.handshake_timeout *= 4;
        }
        options
    }
}

impl NetworkArgs {
    pub(crate) fn options(&self, password: Password) -> ConnectOptions {
        ConnectOptions { record: self.record.clone(), ..self.network.options(password) }
    }
}

/// Turns the reason that a session ended into an error with the right exit status.
pub(crate) fn failure(ending: &Ending) -> anyhow::Error {
    match ending.cause {
        cause if cause.is_refusal() => Failure::Refused(ending.reason.clone()).into(),
        Cause::Lost => Failure::Lost(ending.reason.clone()).into(),
        _ => ending.clone().into(),
    }
}

/// Parses a fraction or a percentage. A number above 1 is taken as a percentage even without `%`.
fn share(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse::<f64>().ok();
    let share =
        number.map(|number| if text.ends_with('%') || number > 1.0 { number / 100.0 } else { number });
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a share from 0 to 1, or a percentage")
}

fn milliseconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim_end_matches("ms").parse().ok().filter(|&number| number <= 10_000);
    number.map(Duration::from_millis).ok_or("expected whole milliseconds, from 0 to 10000")
}
