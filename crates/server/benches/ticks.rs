//! The simulation's CPU time in a tick, with runners spread over a large map and in one crowd. Sockets are not in it.

use arwic_protocol::{ClientMessage, GameAction, HoldKey, MoveToState, RawMotion, Wire};
use arwic_server::{ClientId, Gateway, Options, Output, Server, Storage};
use arwic_terrain::{Map, Object, Point};
use arwic_wire::{Motion, ObjectId};
use arwic_world::MapSpace;
use cpu_time::ThreadTime;
use glam::Vec2;
use std::time::Duration;

const SIZE: Point = Point::new(2304, 1728);
const RABBITS: usize = 2000;
const TICKS_A_SECOND: usize = 50;
const SECONDS: usize = 60;
/// Metres a second, a little under a new character's run.
const SPEED: f32 = 6.0;

struct Runner {
    client: ClientId,
    at: Vec2,
    way: Vec2,
    /// It turns back to here once it is `range` metres away.
    home: Vec2,
    range: f32,
}

struct Run {
    server: Server,
    map: Map,
    now: Duration,
    rng: fastrand::Rng,
}

impl Run {
    fn new() -> Self {
        let (mut map, mut rng) = (Map::new(SIZE.x, SIZE.y).unwrap(), fastrand::Rng::with_seed(1));
        for _ in 0..RABBITS {
            map.add_object(Object::new("rabbit", Point::new(rng.i32(0..SIZE.x), rng.i32(0..SIZE.y))));
        }
        let mut options = Options::default();
        options.cheap_hashing = true;
        options.game_masters = (0..2000).map(|number| format!("bot{number}")).collect();
        let server = Server::new(options, map.clone(), arwic_demo::pack(), Storage::Memory).unwrap();
        Self { server, map, now: Duration::ZERO, rng }
    }

    fn encode(action: GameAction) -> Vec<u8> {
        ClientMessage::Action { sequence: 0, action }.to_bytes()
    }

    fn enter(&mut self, number: usize, home: Point, range: f32) -> Runner {
        let (server, now, client) = (&mut self.server, self.now, ClientId(number as u64));
        server.login(now, client, Gateway::Ac, &format!("bot{number}"), "password".into());
        server.settle(now);
        server.connected(now, client);
        let id = ObjectId(0x5000_0001 + number as u32);
        server.receive(now, client, &ClientMessage::EnterWorld { id, account: String::new() }.to_bytes());
        for action in [GameAction::Talk { text: format!("@tp {home}") }, GameAction::LoginComplete] {
            server.receive(now, client, &Self::encode(action));
        }
        server.drain().for_each(drop);
        Runner { client, at: home.as_vec2(), way: Vec2::X, home: home.as_vec2(), range }
    }

    /// A second's run: a position, and every third time a change of keys as well.
    fn report(&mut self, runner: &mut Runner) -> Vec<u8> {
        runner.at += runner.way * SPEED;
        let position = MapSpace::of(&self.map).position(&self.map, runner.at, 0.0);
        let sequences = arwic_protocol::MoveSequences { teleport: 1, ..Default::default() };
        if runner.at.distance(runner.home) > runner.range {
            runner.way = (runner.home - runner.at).normalize();
        } else if self.rng.u8(..3) == 0 {
            runner.way = Vec2::from_angle(self.rng.f32() * std::f32::consts::TAU);
        } else {
            return Self::encode(GameAction::AutonomousPosition { position, sequences, on_ground: true });
        }
        let motion = RawMotion {
            hold_key: Some(HoldKey::RUN),
            forward: Some(Motion::WALK_FORWARD),
            ..Default::default()
        };
        Self::encode(GameAction::MoveToState(MoveToState {
            motion,
            position,
            sequences,
            on_ground: true,
            standing_jump: false,
        }))
    }
}

fn measure(count: usize, crowd: bool) {
    let mut run = Run::new();
    let mut runners = Vec::from_iter((0..count).map(|number| {
        let anywhere = Point::new(run.rng.i32(110..SIZE.x - 110), run.rng.i32(110..SIZE.y - 110));
        if crowd {
            run.enter(number, Point::new(1000, 1000), 12.0)
        } else {
            run.enter(number, anywhere, 100.0)
        }
    }));
    run.now += Duration::from_secs(1);
    let (mut times, mut sent) = (Vec::new(), 0);
    for tick in 0..SECONDS * TICKS_A_SECOND {
        run.now += Server::TICK;
        let due = runners.iter_mut().skip(tick % TICKS_A_SECOND).step_by(TICKS_A_SECOND);
        let reports = Vec::from_iter(due.map(|runner| (runner.client, run.report(runner))));
        let start = ThreadTime::now();
        reports.iter().for_each(|(client, bytes)| run.server.receive(run.now, *client, bytes));
        run.server.tick(run.now);
        sent += run.server.drain().filter(|output| matches!(output, Output::Send { .. })).count();
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    let stats = run.server.stats();
    assert_eq!(stats.players, count);
    assert!(stats.refused_positions < (count * SECONDS / 100) as u64, "{stats:?}");
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    println!(
        "{count:>5} {:<7} mean {mean:.3} ms, 99% {:.3} ms, most {:.3} ms; {} messages a second, {} creatures awake",
        if crowd { "crowd" } else { "spread" },
        times[times.len() * 99 / 100],
        times[times.len() - 1],
        sent / SECONDS,
        stats.awake_creatures,
    );
}

fn main() {
    for (count, crowd) in [(200, false), (2000, false), (300, true)] {
        measure(count, crowd);
    }
}
