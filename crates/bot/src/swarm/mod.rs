//! Load tests: many bots on few threads.

mod behaviour;
mod report;
mod worker;

pub use behaviour::Behaviour;
pub use report::{Latencies, Report};

use arwic_client::Options;
use arwic_net::{ConnectOptions, Error, Network};
use report::Measurements;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How many bots one thread is given, while there are cores to spare.
const BOTS_PER_THREAD: u32 = 250;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// What a swarm does.
#[derive(Clone)]
pub struct Plan {
    /// The server's first port.
    pub server: SocketAddr,
    /// How many bots.
    pub count: u32,
    /// The number of the first bot's account. Machines that share a run take ranges that do not overlap.
    pub offset: u32,
    /// The letters that every account's and character's name starts with.
    pub prefix: String,
    /// The time over which the logins are spread.
    pub ramp: Duration,
    /// How long to stay once every bot is in or has failed.
    pub stay: Duration,
    /// Dealt out to the bots in turn.
    pub behaviours: Vec<Behaviour>,
    /// The password of all, the network, and the seed of the whole run.
    pub connect: ConnectOptions,
    /// What all sessions share. The account and character are filled in.
    pub session: Options,
}

impl Plan {
    /// A bot's account and character. Servers want letters only, and consonants spell nothing that they would refuse.
    pub fn name(&self, bot: u32) -> String {
        const LETTERS: &[u8] = b"bcdfghjlmnpqrstvwxz";
        let (mut number, mut suffix) = (u64::from(self.offset) + u64::from(bot), String::new());
        while number > 0 || suffix.len() < 3 {
            suffix.insert(0, LETTERS[(number % LETTERS.len() as u64) as usize].into());
            number /= LETTERS.len() as u64;
        }
        self.prefix.to_ascii_lowercase() + &suffix
    }
}

/// How far a run has come.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Progress {
    /// Bots that have entered the world.
    pub entered: u32,
    /// Bots that never will.
    pub failed: u32,
    /// Bots that entered and then lost their connection.
    pub dropped: u32,
    /// How long all have been in or failed, once they are.
    pub stayed: Option<Duration>,
}

/// What the threads of a run share.
#[derive(Default)]
struct Counters {
    arriving: AtomicU32,
    entered: AtomicU32,
    failed: AtomicU32,
    dropped: AtomicU32,
    over: AtomicBool,
}

/// Runs a swarm to its end, or until `go_on`, which is asked ten times a second, says no.
pub fn run(plan: &Plan, mut go_on: impl FnMut(Progress) -> bool) -> Result<Report, Error> {
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
    let threads = plan.count.div_ceil(BOTS_PER_THREAD).clamp(1, (cores / 2).max(1));
    let networks = (0..threads).map(|_| Network::start()).collect::<Result<Vec<_>, _>>()?;
    let (counters, started, cpu) = (&Counters::default(), Instant::now(), cpu_time::ProcessTime::try_now());
    let measurements = std::thread::scope(|scope| {
        let spawn = |(first, network)| {
            let bots = (first..plan.count).step_by(threads as usize);
            scope.spawn(move || worker::run(plan, counters, &network, started, bots))
        };
        let workers: Vec<_> = (0..).zip(networks).map(spawn).collect();
        let mut settled = None;
        while !workers.iter().any(|worker| worker.is_finished()) {
            let [entered, failed, dropped] =
                [&counters.entered, &counters.failed, &counters.dropped].map(|n| n.load(Relaxed));
            let stayed =
                (entered + failed == plan.count).then(|| settled.get_or_insert_with(Instant::now).elapsed());
            let done = stayed.is_some_and(|stayed| stayed >= plan.stay || entered == dropped);
            if !go_on(Progress { entered, failed, dropped, stayed }) || done {
                break;
            }
            std::thread::sleep(PROGRESS_EVERY);
        }
        counters.over.store(true, Relaxed);
        let tallies = workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        tallies.fold(Measurements::default(), Measurements::merge)
    });
    Ok(measurements.report(
        plan.count,
        started.elapsed(),
        cpu.and_then(|cpu| cpu.try_elapsed()).unwrap_or_default(),
    ))
}
