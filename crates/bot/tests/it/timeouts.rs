//! How long a bot waits for a server that does less than ours, and how fast it goes.

use arwic_bot::{Bot, Plugins, Report};
use arwic_client::{Options, Session};
use arwic_protocol::{
    ClientMessage, Content, ContentKind, CreateObject, GameEvent, MotionItem, MotionState, MotionUpdate,
    MovementKind, ServerMessage,
};
use arwic_wire::{Motion, ObjectId};
use std::time::Duration;

const ME: ObjectId = ObjectId(0x5000_0001);
const BAG: ObjectId = ObjectId(0x8000_0001);
const TICK: Duration = Duration::from_millis(20);

/// A bot in the world, whose server says nothing unless a test does.
struct Alone {
    bot: Bot,
    session: Session,
    is_acknowledged: bool,
    sent: Vec<ClientMessage>,
    inventories: Vec<usize>,
}

impl Alone {
    fn running(lines: &[&str]) -> Self {
        let (mut bot, session) = (Bot::new(Plugins::default()), Session::new(Options::new("ann")));
        lines.iter().for_each(|line| bot.push_line(line));
        bot.finish();
        let mut alone = Self { bot, session, is_acknowledged: true, sent: vec![], inventories: vec![] };
        alone.hear(ServerMessage::PlayerCreate { id: ME });
        alone.create(ME, None);
        alone.run_for(0.1);
        alone
    }

    fn hear(&mut self, message: ServerMessage) {
        self.session.receive_message(self.session.now(), &message);
    }

    fn create(&mut self, id: ObjectId, container: Option<ObjectId>) {
        let mut object = CreateObject { id, ..CreateObject::default() };
        object.weenie.container = container;
        self.hear(ServerMessage::CreateObject(object.into()));
    }

    /// Returns whether the bot is still connected.
    fn run_for(&mut self, seconds: f32) -> bool {
        for _ in 0..(seconds / TICK.as_secs_f32()).round() as u32 {
            self.session.tick(self.session.now() + TICK);
            self.bot.tick(&mut self.session, self.is_acknowledged, |report| {
                if let Report::Inventory { items } = report {
                    self.inventories.push(items.len());
                }
            });
            self.sent.extend(std::iter::from_fn(|| self.session.poll_message()));
        }
        !self.session.is_over()
    }
}

#[test]
fn a_log_off_is_waited_for_only_while_the_server_shows_that_it_is_at_it() {
    let mut ignored = Alone::running(&[]);
    assert_eq!(ignored.sent.last(), Some(&ClientMessage::CharacterLogOff { id: Some(ME) }));
    assert_eq!([2.0, 1.0].map(|seconds| ignored.run_for(seconds)), [true, false]);
    assert_eq!(ignored.bot.outcome(&ignored.session), Some(Ok(())));

    let mut fading = Alone::running(&[]);
    let commands = vec![MotionItem { motion: Motion::LOG_OUT.number(), sequence: 1, speed: 1.0 }];
    let mut update = MotionUpdate { movement_sequence: 1, ..MotionUpdate::default() };
    update.movement.kind = MovementKind::State(MotionState { commands, ..MotionState::default() });
    fading.hear(ServerMessage::UpdateMotion { id: ME, instance_sequence: 0, update });
    assert_eq!([7.0, 2.0].map(|seconds| fading.run_for(seconds)), [true, false]);
}

#[test]
fn a_server_that_never_acknowledges_ends_the_bot_with_a_reason() {
    let mut alone = Alone::running(&["wait 1"]);
    alone.is_acknowledged = false;
    assert_eq!([60.0, 2.0].map(|seconds| alone.run_for(seconds)), [true, false]);
    assert!(alone.bot.outcome(&alone.session).unwrap().unwrap_err().reason.contains("acknowledged"));
}

#[test]
fn the_first_inventory_waits_for_items_that_trail_the_player() {
    let mut alone = Alone::running(&["inventory"]);
    alone.create(BAG, Some(ME));
    alone.run_for(0.5);
    assert_eq!(alone.inventories, [1]);
}

#[test]
fn an_item_that_is_never_created_holds_up_only_the_first_inventory() {
    let mut alone = Alone::running(&["inventory"; 3]);
    alone.create(BAG, Some(ME));
    let items = vec![Content { id: ObjectId(0x8000_0002), kind: ContentKind::ITEM }];
    let event = GameEvent::ViewContents { container: BAG, items };
    alone.hear(ServerMessage::Event { player: ME, sequence: 1, event });
    alone.run_for(2.5);
    assert!(alone.inventories.is_empty());
    alone.run_for(1.0);
    assert_eq!(alone.inventories, [1; 3]);
}

#[test]
fn a_thousand_lines_go_at_once_and_the_rest_at_a_hundred_a_second() {
    let mut alone = Alone::running(&["say hello"; 2000]);
    alone.run_for(1.0);
    let burst = alone.sent.len();
    alone.run_for(2.0);
    assert!((1000..1150).contains(&burst), "{burst}");
    assert_eq!(alone.sent.len() - burst, 200);
}
