//! Houses and chess on a server that has neither. The client is first told of a crystal or a game, as ACE would tell
//! it, so that each request is sent. The client's own tests follow them to their effects.

use crate::world::{ANN, World};
use arwic_protocol::{GameEvent, HousePayment, HouseProfile, ItemType, ServerMessage};
use arwic_wire::ObjectId;

fn tell(world: &mut World, message: &ServerMessage) {
    let now = world.session(ANN).now();
    world.sim.session_mut(ANN).receive_message(now, message);
}

fn tell_event(world: &mut World, event: GameEvent) {
    let player = world.session(ANN).player().id;
    tell(world, &ServerMessage::Event { player, sequence: 0, event });
}

pub(crate) fn buying_a_house() -> World {
    let mut world = World::with_ann("lifestone 12 10");
    world.run(ANN, "house info");
    world.hears(ANN, "You have no house.");
    assert_eq!(world.ask(ANN, "housing")["is_house_known"], true);
    let session = world.session(ANN);
    let crystal = session.find("Lifestone").unwrap();
    let weenie_class = session.objects().get(session.find("Bread").unwrap()).unwrap().weenie.weenie_class;
    let cost = vec![HousePayment { amount: 1, weenie_class, ..HousePayment::default() }];
    for (owner, line) in [(0, "house buy"), (0, "house refresh"), (7, "house rent Bread")] {
        let house = HouseProfile {
            owner: ObjectId(owner),
            price: cost.clone(),
            rent: cost.clone(),
            ..HouseProfile::default()
        };
        tell_event(&mut world, GameEvent::HouseProfile { crystal, house: house.into() });
        world.fails(ANN, line, "There are no houses in this world.");
    }
    world
}

pub(crate) fn playing_chess() -> World {
    let mut world = World::with_ann("");
    world.fails(ANN, "chess join Bread", "no chess board");
    let board = ObjectId(0x7000_0040);
    let mut object = arwic_protocol::CreateObject { id: board, ..Default::default() };
    object.weenie.item_type = ItemType::GAMEBOARD;
    object.physics.position = world.session(ANN).position();
    tell(&mut world, &ServerMessage::CreateObject(object.into()));
    let refusal = "There is no chess in this world.";
    world.fails(ANN, &format!("chess join {board}"), refusal);
    tell_event(&mut world, GameEvent::ChessJoined { board, team: 0 });
    tell_event(&mut world, GameEvent::ChessStart { board, team: 0 });
    assert_eq!(world.ask(ANN, "chess_game")["game"]["moves"].as_array().unwrap().len(), 20);
    for line in ["chess pass", "chess move e2 e4", "chess resign"] {
        world.fails(ANN, line, refusal);
    }
    world.run(ANN, "chess stalemate on; wait 1");
    world
}
