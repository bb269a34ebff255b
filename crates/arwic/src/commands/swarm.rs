//! `arwic swarm`.

use crate::failure::Failure;
use crate::network::{self, NetworkConditions};
use crate::{output, stop};
use arwic_bot::swarm::{self, Behaviour, Plan, Progress};
use arwic_client::Options;
use arwic_dat::Dats;
use arwic_net::ServerAddress;
use arwic_wire::Password;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  arwic swarm localhost --count 200 --seconds 60                       200 bots that run about for a minute
  arwic swarm localhost --count 50 --behaviour chat,loot --loss 10%    A mix, on a bad network
  arwic swarm world.example --count 500 --offset 500 --json            The second of several machines

Only load a server that is yours. The accounts and characters that a swarm makes stay on it.";

/// Good enough for accounts that only this machine can reach.
const LOOPBACK_PASSWORD: &str = "swarm";
/// The default ramp starts this many logins a second.
const LOGINS_PER_SECOND: f64 = 50.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// HOST[:PORT]
    server: ServerAddress,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=60_000))]
    count: u32,
    /// How long to stay, once all are in
    #[arg(long, visible_alias = "duration", value_name = "S", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    /// The seconds over which to spread the logins [default: 1 for every 50 bots]
    #[arg(long, value_name = "S", value_parser = seconds)]
    ramp: Option<Duration>,
    /// idle, wander, crowd, chat or loot; several are dealt out in turn
    #[arg(
        long,
        alias = "behavior",
        value_name = "NAME,...",
        value_delimiter = ',',
        default_value = "wander"
    )]
    #[arg(value_parser = behaviour)]
    behaviour: Vec<Behaviour>,
    /// The number of the first account, so that several machines can share a run
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u32,
    /// The letters that the accounts' and characters' names start with
    #[arg(long, default_value = "swarm", value_parser = prefix)]
    prefix: String,
    /// The password of all the accounts [default on loopback: swarm]
    #[arg(long, env = "ARWIC_PASSWORD", hide_env_values = true, allow_hyphen_values = true)]
    password: Option<Password>,
    /// The folder of DAT files, which ACE's worlds need for walking and for making characters
    #[arg(long, env = "ARWIC_DATS", value_name = "DIR")]
    dats: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    network: NetworkConditions,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0 to 10000000")
}

fn behaviour(text: &str) -> Result<Behaviour, &'static str> {
    text.trim().parse().or(Err("expected idle, wander, crowd, chat or loot"))
}

fn prefix(text: &str) -> Result<String, &'static str> {
    let letters = (1..=20).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    letters.then(|| text.into()).ok_or("expected 1 to 20 letters, A to Z")
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let server = args.server.resolve()?;
    let password = args.password.or_else(|| server.ip().is_loopback().then(|| LOOPBACK_PASSWORD.into()));
    let password = password
        .ok_or_else(|| Failure::Usage("set ARWIC_PASSWORD for the accounts to be made with".into()))?;
    let dats = args.dats.map(Dats::open).transpose()?.map(Arc::new);
    let plan = Plan {
        server,
        count: args.count,
        offset: args.offset,
        prefix: args.prefix,
        ramp: args.ramp.unwrap_or(Duration::from_secs_f64(f64::from(args.count) / LOGINS_PER_SECOND)),
        stay: args.seconds,
        behaviours: args.behaviour,
        connect: args.network.options(password),
        session: Options { dats, ..Options::default() },
    };
    let stopping = stop::requested();
    let bar = output::progress(1000, "");
    let mut all_in = false;
    let report = swarm::run(&plan, |Progress { entered, failed, dropped, stayed, .. }| {
        let state = format!("{entered} in, {failed} failed, {dropped} dropped");
        if stayed.is_some() && !std::mem::replace(&mut all_in, true) {
            bar.suspend(|| tracing::info!("the logins are over: {state}"));
            bar.reset();
        }
        let logins = f64::from(entered + failed) / f64::from(plan.count);
        bar.set_position(
            (1000.0 * stayed.map_or(logins, |stayed| stayed.div_duration_f64(plan.stay))) as u64,
        );
        bar.set_message(state);
        !stopping.load(Ordering::Relaxed)
    })?;
    bar.finish_and_clear();
    if args.json {
        output::json(&report)?;
    } else {
        report.to_string().lines().try_for_each(output::line)?;
    }
    match report.first_failure {
        Some(ending) if report.in_world == 0 => Err(network::failure(&ending)),
        _ => Ok(()),
    }
}
