//! A player's messages, to the demo's server. The world lasts from one input to the next, as it is slow to make.
#![no_main]

use arwic_client::{Options, State};
use arwic_net::{Conditions, sim::Simulation};
use arwic_protocol::queue;
use arwic_server::{Server, Storage};
use std::cell::RefCell;
use std::time::Duration;

fn world() -> Simulation {
    let server =
        Server::new(Default::default(), arwic_demo::map(), arwic_demo::pack(), Storage::Memory).unwrap();
    let mut world = Simulation::new(server, Conditions::default(), 1);
    world.join(Options::new("fuzz"), "fuzz");
    assert!(world.run_until(Duration::from_secs(30), |world| world.session(0).state() == State::InWorld));
    world
}

thread_local!(static WORLD: RefCell<Simulation> = RefCell::new(world()));

libfuzzer_sys::fuzz_target!(|input: &[u8]| WORLD.with_borrow_mut(|world| {
    for message in arwic_fuzz::pieces(input).filter(|message| message.len() >= 4) {
        world.inject(0, queue::ACTION, message);
        world.run_for(Duration::from_millis(50));
    }
    world.take_events(0);
    if world.session(0).state() != State::InWorld {
        *world = self::world();
    }
}));
