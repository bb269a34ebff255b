//! `arwic servers`.

use crate::output;
use arwic_net::ServerList;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  arwic servers UserServerList.xml --json\n\nThe game's start screen can import the same files."
)]
pub(crate) struct Args {
    /// A server list of ThwargLauncher's
    file: PathBuf,
    /// Print [{name, host, port}]
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let list = ServerList::read(&args.file)?;
    for cause in &list.skipped {
        tracing::warn!("left out {cause}");
    }
    if args.json {
        return Ok(output::json(&list.servers)?);
    }
    let width =
        list.servers.iter().map(|server| server.name.chars().count()).max().unwrap_or_default().min(40);
    for server in &list.servers {
        output::line(format!("{:width$}  {}", server.name, server.address()))?;
    }
    Ok(())
}
