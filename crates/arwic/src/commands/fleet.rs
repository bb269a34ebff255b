//! `arwic fleet`.

use crate::network::{self, NetworkConditions};
use crate::stop;
use arwic_bot::fleet::{AccountEvent, Fleet, Roster};
use arwic_bot::{Report, json_line};
use arwic_client::{Event, Options};
use arwic_dat::Dats;
use arwic_wire::Password;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

const EXAMPLES: &str = r#"Examples:
  arwic fleet bots.toml            Run the accounts until Ctrl-C or SIGTERM, printing JSON lines
  arwic fleet bots.toml --quiet    The same, without what the bots see and hear

A file:
  server = "localhost"
  plugins = ["greeter.luau"]

  [[account]]
  name = "ann"
  password_env = "ANN_PASSWORD"
  commands = ["say Good morning"]

  [[account]]
  name = "bob"
  password_file = "bob.password"
  character = "Porter""#;

const TICK: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The TOML file that lists the accounts
    file: PathBuf,
    /// The folder of DAT files, unless the file names one
    #[arg(long, env = "ARWIC_DATS", value_name = "DIR")]
    dats: Option<PathBuf>,
    /// Leave out the world's events: print only states, answers, failures and what plugins say
    #[arg(long)]
    quiet: bool,
    #[command(flatten)]
    network: NetworkConditions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let roster = Roster::load(&args.file)?;
    let dats = roster.dats.clone().or(args.dats).map(Dats::open).transpose()?.map(Arc::new);
    let session = Options { dats, cache: arwic_net::user_cache(), chat_history: 0, ..Options::default() };
    let mut fleet = Fleet::new(roster, args.network.options(Password::default()), session)?;
    let stopping = stop::requested();
    let mut printing = Ok(());
    while !fleet.is_over() {
        fleet.tick(|line| {
            if printing.is_ok() && !(args.quiet && is_from_the_world(&line.news)) {
                printing = json_line(&line)
                    .map_err(io::Error::from)
                    .and_then(|line| writeln!(io::stdout(), "{line}"));
            }
        });
        if printing.is_err() || stopping.load(Ordering::Relaxed) {
            fleet.stop();
        }
        std::thread::sleep(TICK);
    }
    fleet.failure().map_or(Ok(printing?), |ending| Err(network::failure(ending)))
}

fn is_from_the_world(event: &AccountEvent) -> bool {
    matches!(event, AccountEvent::Bot(Report::Event(event)) if !matches!(event, Event::State { .. } | Event::Retrying { .. }))
}
