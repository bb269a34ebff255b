//! The `arwic` program: arguments and wiring. Every feature's body lives in another crate.

mod commands;
mod credentials;
mod failure;
mod network;
mod output;
mod stop;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = commands::Cli::parse();
    output::start_logging();
    match cli.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
