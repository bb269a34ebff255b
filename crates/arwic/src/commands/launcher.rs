//! The retail client's arguments, with which existing launchers start a client.

use super::play;
use crate::failure::Failure;
use crate::stop;
use arwic_game::{Launch, Login, Start};
use std::io::IsTerminal;

const USAGE: &str = "a launcher's arguments are -a ACCOUNT -v PASSWORD -h HOST:PORT -rodat on|off";

/// The program's arguments, if they are a launcher's. `-h` alone asks for help.
pub(super) fn arguments() -> Option<Vec<String>> {
    let args: Vec<_> = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let flags = ["-a", "-v", "-h", "-p", "-rodat"];
    matches!(&args[..], [first, _, ..] if flags.iter().any(|flag| flag.eq_ignore_ascii_case(first)))
        .then_some(args)
}

pub(super) fn run(args: &[String]) -> anyhow::Result<()> {
    let login = parse(args).map_err(|cause| Failure::Usage(format!("{cause}: {USAGE}")))?;
    let mut launch = Launch::default();
    launch.dats = std::env::var_os("ARWIC_DATS").map(Into::into);
    launch.stop = stop::requested();
    launch.from_terminal = std::io::stderr().is_terminal();
    arwic_game::play(Start::Server(login), launch).map_err(play::failure)
}

/// An error never quotes an argument: one that is out of place may be the password.
fn parse(args: &[String]) -> Result<Login, String> {
    let mut login = Login::default();
    let mut host = None;
    let mut port = None;
    for (index, pair) in args.chunks(2).enumerate() {
        let [flag, value] = pair else { return Err("the last argument has no value".into()) };
        match flag.to_ascii_lowercase().as_str() {
            "-a" => login.account = Some(value.clone()),
            "-v" => login.password = Some(value.clone().into()),
            "-h" => host = Some(value),
            "-p" => port = Some(value),
            // `-rodat` asks for read-only DAT files. We never write to them, so either value is accepted.
            "-rodat" if ["on", "off"].contains(&value.to_ascii_lowercase().as_str()) => {}
            _ => return Err(format!("argument {} is not understood", 2 * index + 1)),
        }
    }
    let address = host.map(|host| port.map_or_else(|| host.clone(), |port| format!("{host}:{port}")));
    login.address =
        address.map(|address| address.parse()).transpose().map_err(|error| format!("after -h, {error}"))?;
    Ok(login)
}
