//! `arwic capture`.

use crate::output;
use anyhow::Context;
use arwic_capture::{Capture, Filter, Format, Printer, Seeds, Summary, Traffic};
use arwic_protocol::{Direction, Opcode};
use arwic_wire::ObjectId;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arwic capture session.pcap
  arwic capture session.pcapng.gz --summary
  arwic capture session.pcap --dir s2c --name CreateObject --json
  arwic capture session.pcap --object 0x7A9B4013
  arwic capture late.pcap --summary --seeds 0x6A98D361,0x1C08CCF5
  tcpdump -U -w - udp | arwic capture -")]
pub(crate) struct Args {
    /// A pcap or pcapng file, gzipped or not; `-` is standard input
    #[arg(required_unless_present = "list")]
    file: Option<PathBuf>,
    /// Print counts in place of the messages
    #[arg(long)]
    summary: bool,
    /// Print JSON: one object a message, or one for the summary
    #[arg(long)]
    json: bool,
    /// The seeds that verify a capture which starts after its handshake
    #[arg(long, value_name = "S2C,C2S")]
    seeds: Option<Seeds>,
    /// List the kinds of message that are decoded, and read no capture
    #[arg(long, conflicts_with_all = ["file", "summary", "seeds", "FilterArgs"])]
    list: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
struct FilterArgs {
    /// Only these opcodes, such as 0xF745 or 0xF7B1/0x0019
    #[arg(long, value_delimiter = ',')]
    opcode: Vec<Opcode>,
    /// Only messages whose name contains one of these, in any letter case
    #[arg(long, value_delimiter = ',')]
    name: Vec<String>,
    /// Only this direction
    #[arg(long, visible_alias = "direction", ignore_case = true)]
    dir: Option<DirectionArg>,
    /// Only messages that name one of these objects
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    object: Vec<ObjectId>,
    /// Only this connection, counted from 1
    #[arg(long, value_name = "N")]
    connection: Option<u64>,
    /// Only messages that are unknown, fail or leave bytes over
    #[arg(long)]
    undecoded: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DirectionArg {
    /// From client to server
    C2s,
    /// From server to client
    S2c,
}

impl From<FilterArgs> for Filter {
    fn from(FilterArgs { opcode, name, dir, object, connection, undecoded }: FilterArgs) -> Self {
        let direction = dir.map(|direction| match direction {
            DirectionArg::C2s => Direction::ToServer,
            DirectionArg::S2c => Direction::ToClient,
        });
        Self { opcodes: opcode, names: name, direction, objects: object, connection, undecoded }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Some(path) = &args.file else { return list(args.json) };
    let unreadable = || format!("cannot read {}", path.display());
    let input = open(path, args.summary || !io::stdout().is_terminal()).with_context(unreadable)?;
    let mut capture = Capture::new(input).with_context(unreadable)?;
    if let Some(seeds) = args.seeds {
        capture.set_seeds(seeds);
    }
    let filter = Filter::from(args.filter);
    let mut summary = Summary::default();
    let mut printer = Printer::new(if args.json { Format::Json } else { Format::Text });
    loop {
        let more = capture.advance(|message| match filter.accepts(message) {
            true if args.summary => summary.add(message),
            true => printer.push(message),
            false => {}
        });
        printer.flush(&mut io::stdout())?;
        if !more.with_context(unreadable)? {
            break;
        }
    }
    let traffic = capture.traffic().clone();
    // Takes the progress bar away.
    drop(capture);
    warn(&traffic, args.seeds.is_some());
    match (args.summary, args.json) {
        (true, true) => output::json(&summary.to_json(&traffic))?,
        (true, false) => summary.to_lines(&traffic).into_iter().try_for_each(output::line)?,
        (false, _) => {}
    }
    Ok(())
}

fn open(path: &Path, show_progress: bool) -> io::Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path)?;
    Ok(match file.metadata()?.len() {
        len @ 1.. if show_progress => Box::new(output::progress(len, "reading").wrap_read(file)),
        _ => Box::new(file),
    })
}

fn warn(traffic: &Traffic, seeds_given: bool) {
    if traffic.cut {
        tracing::warn!("the capture ends in the middle of a record, which is left out");
    }
    if traffic.datagrams.total == 0 {
        tracing::warn!("none of the capture's {} frames is a datagram of the game", traffic.other_frames);
    }
    match traffic.checksums.bad {
        0 => {}
        _ if seeds_given && traffic.checksums.encrypted_ok == 0 => {
            tracing::warn!("the seeds fit no datagram; give the server's first, as ConnectRequest does");
        }
        bad => tracing::warn!("datagrams that are damaged, or cut by the capture's snap length: {bad}"),
    }
}

fn list(json: bool) -> anyhow::Result<()> {
    for direction in [Direction::ToServer, Direction::ToClient] {
        let mut opcodes: Vec<_> = Opcode::all(direction).collect();
        opcodes.sort_unstable();
        for opcode in opcodes {
            let name = opcode.name(direction).unwrap_or_default();
            if json {
                output::json(&serde_json::json!({ "dir": direction, "opcode": opcode, "name": name }))?;
            } else {
                output::line(format_args!("{} {:13} {name}", direction.abbreviation(), opcode.to_string()))?;
            }
        }
    }
    Ok(())
}
