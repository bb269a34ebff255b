//! Results on standard output, logs on standard error.
//!
//! Commands print through these functions and not `println!`, which panics on a closed pipe.

use arwic_wire::printable;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::debug_fn;
use tracing_subscriber::prelude::*;

/// Prints one line for people. Control characters in it are escaped, so that they cannot steer the terminal.
pub(crate) fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(&text.to_string()))
}

/// Prints one line of JSON.
pub(crate) fn json(value: &impl Serialize) -> io::Result<()> {
    let text = serde_json::to_string(value)?;
    writeln!(io::stdout(), "{text}")
}

/// A progress bar on standard error, which shows only on a terminal.
pub(crate) fn progress(total: u64, what: &str) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)");
    indicatif::ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()))
        .with_message(what.to_owned())
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Logs our own crates at the level in `ARWIC_LOG` (`info` by default).
///
/// Libraries stay silent, whatever the level: some of them log whole frames, and a frame can hold a password.
pub(crate) fn start_logging() {
    let level = std::env::var("ARWIC_LOG").ok().and_then(|text| text.parse().ok());
    let fields = debug_fn(|writer, field, value| {
        let text = format!("{value:?}");
        match field.name() {
            "message" => write!(writer, "{}", printable(&text)),
            name => write!(writer, " {name}={}", printable(&text)),
        }
    });
    let layer =
        tracing_subscriber::fmt::layer().fmt_fields(fields).with_target(false).with_writer(io::stderr);
    let layer = layer.log_internal_errors(false);
    let filter = Targets::new().with_target("arwic", level.unwrap_or(LevelFilter::INFO));
    let registry = tracing_subscriber::registry().with(filter);
    if io::stderr().is_terminal() {
        registry.with(layer.without_time()).init();
    } else {
        registry.with(layer).init();
    }
}
