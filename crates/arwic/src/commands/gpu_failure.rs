//! Tells the user why a window has gone, whether or not there is a terminal to read it in.

use arwic_common::file::AtomicFile;
use arwic_common::folders;
use arwic_ui::GpuFailure;
use std::io::{self, IsTerminal};
use std::process::{Command, Stdio};

/// The hidden command that shows the message. It runs as a process of its own, to get a fresh driver and event loop.
#[derive(clap::Args)]
pub(crate) struct Args {
    heading: String,
    text: String,
}

pub(crate) fn run(Args { heading, text }: Args) -> anyhow::Result<()> {
    Ok(arwic_ui::show_message(&heading, &text)?)
}

/// Writes the failure to a file, and shows it in a window if standard error is no terminal.
///
/// `aftermath` says what became of the user's work. Returns the error for standard error.
pub(super) fn report(failure: &GpuFailure, aftermath: &str) -> anyhow::Error {
    let advice = match failure {
        GpuFailure::OutOfMemory => "Close other programs or use a smaller window, and start Arwic again.",
        _ => "Start Arwic again. If this keeps happening, update the graphics driver.",
    };
    let heading = format!("Arwic had to stop: {failure}.");
    let text = format!("{aftermath} {advice}");
    let file = folders::gpu_failure();
    if let Err(error) =
        AtomicFile::new(&file).create_folder().write_bytes(format!("{heading}\n{text}\n").as_bytes())
    {
        tracing::warn!("cannot write {}: {error}", file.display());
    }
    if !io::stderr().is_terminal()
        && let Err(error) = start_message(&heading, &text)
    {
        tracing::warn!("cannot show a message: {error}");
    }
    anyhow::anyhow!("{failure}. {text}")
}

/// The message outlives this process, so that a launcher or a script is not kept waiting.
fn start_message(heading: &str, text: &str) -> io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["gpu-failure", heading, text]);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(drop)
}
