//! A session whose server each test plays by hand. All that it sends and tells is kept, to be checked in full.

use arwic_client::{Command, CommandId, Event, Failure, Options, Session, State};
use arwic_protocol::{
    ChatType, ClientMessage, Content, ContentKind, CreateObject, GameAction, GameEvent, ItemType,
    MotionState, MotionUpdate, MoveTo, MovementKind, ObjectFlags, ServerMessage, WeenieError, Wire,
};
use arwic_wire::{CellId, Frame, Motion, ObjectId, Position};
use glam::Vec3;
use std::collections::HashMap;
use std::time::Duration;

pub(crate) const ME: ObjectId = ObjectId(0x5000_000A);
pub(crate) const CHEST: ObjectId = ObjectId(0x7A9B_4013);
pub(crate) const CORPSE: ObjectId = ObjectId(0x8000_0100);
/// A stack of 50.
pub(crate) const COINS: ObjectId = ObjectId(0x8000_0001);
pub(crate) const SWORD: ObjectId = ObjectId(0x8000_0002);
/// The pack in the chest, which holds the gem.
pub(crate) const NESTED: ObjectId = ObjectId(0x8000_0003);
pub(crate) const GEM: ObjectId = ObjectId(0x8000_0004);
/// The player's side pack.
pub(crate) const BAG: ObjectId = ObjectId(0x8000_0005);
/// A stack of 50 in the backpack.
pub(crate) const APPLES: ObjectId = ObjectId(0x8000_0006);

/// Something that the server does.
pub(crate) type Answer = fn(&mut Stage);

const FRAME: Duration = Duration::from_millis(50);

pub(crate) fn at(x: f32, y: f32) -> Position {
    Position { cell: CellId(0xA9B4_0001), frame: Frame::facing(Vec3::new(x, y, 94.0), 0.0) }
}

pub(crate) fn standing(id: ObjectId, name: &str, flags: ObjectFlags, position: Position) -> CreateObject {
    let mut object = CreateObject { id, ..CreateObject::default() };
    (object.weenie.name, object.weenie.flags, object.physics.position) = (name.into(), flags, Some(position));
    object
}

pub(crate) fn item(id: ObjectId, name: &str, container: ObjectId) -> CreateObject {
    let mut object = CreateObject { id, ..CreateObject::default() };
    (object.weenie.name, object.weenie.weenie_class, object.weenie.container) =
        (name.into(), id.0 & 0xFFFF, Some(container));
    if [COINS, APPLES].contains(&id) {
        (object.weenie.stack_size, object.weenie.max_stack_size) = (Some(50), Some(100));
    } else if [NESTED, BAG].contains(&id) {
        (object.weenie.item_type, object.weenie.item_capacity) = (ItemType::CONTAINER, Some(24));
    }
    object
}

fn kind(id: ObjectId) -> ContentKind {
    ContentKind([NESTED, BAG].contains(&id).into())
}

pub(crate) fn use_of(object: ObjectId) -> GameAction {
    GameAction::Use { object }
}

pub(crate) struct Stage {
    pub(crate) session: Session,
    now: Duration,
    messages: Vec<ClientMessage>,
    pub(crate) events: Vec<Event>,
    outcomes: HashMap<CommandId, Result<(), Failure>>,
}

impl Stage {
    pub(crate) fn new(options: Options) -> Self {
        let (now, messages, events, outcomes) = Default::default();
        Self { session: Session::new(options), now, messages, events, outcomes }
    }

    /// In the world, alone and empty-handed.
    pub(crate) fn entered(player: ObjectId, position: Position) -> Self {
        let mut stage = Self::new(Options::new("ada"));
        stage.hear(ServerMessage::PlayerCreate { id: player });
        stage.create(standing(player, "Ada", ObjectFlags::PLAYER, position));
        assert_eq!(stage.session.state(), State::InWorld);
        stage.forget()
    }

    /// Beside a shut chest and a corpse, with apples and a side pack.
    pub(crate) fn by_the_chest() -> Self {
        let mut stage = Self::entered(ME, at(10.0, 10.0));
        let mut chest = standing(CHEST, "Chest", ObjectFlags::STUCK | ObjectFlags::OPENABLE, at(11.0, 10.0));
        chest.weenie.use_radius = Some(1.0);
        stage.create(chest);
        stage.create(standing(CORPSE, "Corpse", ObjectFlags::STUCK | ObjectFlags::CORPSE, at(9.0, 10.0)));
        stage.create(item(BAG, "Bag", ME));
        stage.create(item(APPLES, "Apple", ME));
        stage.forget()
    }

    /// The same, with the chest open.
    pub(crate) fn looting() -> Self {
        let mut stage = Self::by_the_chest();
        let id = stage.give("use Chest");
        stage.open_chest();
        assert_eq!(stage.outcome(id), Some(Ok(())));
        stage.forget()
    }

    /// ACE's answer to a Use, in its order.
    pub(crate) fn open_chest(&mut self) {
        self.contents(CHEST, &[COINS, SWORD, NESTED]);
        self.contents(NESTED, &[GEM]);
        for (id, name, container) in
            [(COINS, "Coin", CHEST), (SWORD, "Sword", CHEST), (NESTED, "Pack", CHEST), (GEM, "Gem", NESTED)]
        {
            self.create(item(id, name, container));
        }
        self.use_done(WeenieError::NONE);
    }

    /// Drops what has been sent and told so far.
    pub(crate) fn forget(mut self) -> Self {
        self.wait(0.1);
        (self.messages, self.events) = Default::default();
        self
    }

    pub(crate) fn hear_bytes(&mut self, bytes: &[u8]) {
        self.session.receive(self.now, bytes);
        self.collect();
    }

    pub(crate) fn hear(&mut self, message: ServerMessage) {
        self.hear_bytes(&message.to_bytes());
    }

    pub(crate) fn event(&mut self, event: GameEvent) {
        self.hear(ServerMessage::Event { player: self.session.player().id, sequence: 0, event });
    }

    pub(crate) fn create(&mut self, object: CreateObject) {
        self.hear(ServerMessage::CreateObject(object.into()));
    }

    pub(crate) fn contents(&mut self, container: ObjectId, items: &[ObjectId]) {
        let items = items.iter().map(|&id| Content { id, kind: kind(id) }).collect();
        self.event(GameEvent::ViewContents { container, items });
    }

    pub(crate) fn use_done(&mut self, error: WeenieError) {
        self.event(GameEvent::UseDone { error });
    }

    pub(crate) fn error(&mut self, error: WeenieError) {
        self.event(GameEvent::WeenieError { error });
    }

    pub(crate) fn transient(&mut self, text: &str) {
        self.event(GameEvent::TransientString { text: text.into() });
    }

    pub(crate) fn system_chat(&mut self, text: &str) {
        self.hear(ServerMessage::SystemChat { text: text.into(), chat_type: ChatType::BROADCAST });
    }

    pub(crate) fn closed(&mut self, container: ObjectId) {
        self.event(GameEvent::CloseGroundContainer { container });
    }

    pub(crate) fn contained(&mut self, item: ObjectId, container: ObjectId, placement: u32) {
        self.event(GameEvent::ItemInContainer { item, container, placement, kind: kind(item) });
    }

    /// An object begins a motion, in the stance that it has.
    pub(crate) fn motion(&mut self, id: ObjectId, motion: Motion) {
        self.movement(
            id,
            MovementKind::State(MotionState { forward: Some(motion.number()), ..MotionState::default() }),
        );
    }

    /// The server walks the player to an object.
    pub(crate) fn order_walk(&mut self, target: ObjectId) {
        let there = self.session.pose(target).unwrap().position;
        let goal = MoveTo { cell: there.cell, origin: there.frame.origin, ..MoveTo::default() };
        self.movement(ME, MovementKind::MoveToObject { target, goal });
    }

    fn movement(&mut self, id: ObjectId, kind: MovementKind) {
        let last = self.session.objects().get(id).unwrap().physics.sequences.movement;
        let mut update = MotionUpdate { movement_sequence: last + 1, ..MotionUpdate::default() };
        update.movement.kind = kind;
        self.hear(ServerMessage::UpdateMotion { id, instance_sequence: 0, update });
    }

    pub(crate) fn command(&mut self, command: Command) -> CommandId {
        let id = self.session.command(command);
        self.collect();
        id
    }

    #[track_caller]
    pub(crate) fn give(&mut self, line: &str) -> CommandId {
        self.command(self.session.parse(line).unwrap())
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        let end = self.now + Duration::from_secs_f32(seconds);
        while self.now < end {
            self.now += FRAME;
            self.session.tick(self.now);
            self.collect();
        }
    }

    /// None while the command runs.
    pub(crate) fn outcome(&self, id: CommandId) -> Option<Result<(), Failure>> {
        self.outcomes.get(&id).cloned()
    }

    /// Why a command failed, which it must have.
    #[track_caller]
    pub(crate) fn reason(&self, id: CommandId) -> String {
        self.outcome(id).expect("it has ended").unwrap_err().to_string()
    }

    /// The client itself must turn the line down in those words, and send nothing.
    #[track_caller]
    pub(crate) fn refuses(&mut self, line: &str, words: &str) {
        let id = self.give(line);
        assert!(self.reason(id).contains(words), "{line}: {}", self.reason(id));
        assert_eq!(self.sent(), [], "{line}");
    }

    pub(crate) fn take_messages(&mut self) -> Vec<ClientMessage> {
        std::mem::take(&mut self.messages)
    }

    /// Takes all that was sent since the last look, less the reports of movement.
    pub(crate) fn sent(&mut self) -> Vec<GameAction> {
        let action = |message| match message {
            ClientMessage::Action {
                action: GameAction::MoveToState(_) | GameAction::AutonomousPosition { .. },
                ..
            } => None,
            ClientMessage::Action { action, .. } => Some(action),
            other => panic!("{other:?} is no action"),
        };
        self.take_messages().into_iter().filter_map(action).collect()
    }

    /// Takes the events so far, and gives each opening and closing among them.
    pub(crate) fn container_events(&mut self) -> Vec<(&'static str, ObjectId)> {
        let container_event = |event| match event {
            Event::ContainerOpened { id, .. } => Some(("opened", id)),
            Event::ContainerClosed { id } => Some(("closed", id)),
            _ => None,
        };
        self.events.drain(..).filter_map(container_event).collect()
    }

    pub(crate) fn roots(&self) -> (Option<ObjectId>, Option<ObjectId>) {
        (self.session.expected_root(), self.session.current_root())
    }

    pub(crate) fn has(&self, id: ObjectId) -> bool {
        self.session.objects().get(id).is_some()
    }

    fn collect(&mut self) {
        self.messages.extend(std::iter::from_fn(|| self.session.poll_message()));
        while let Some(event) = self.session.poll_event() {
            match event {
                Event::Done { id, outcome } => {
                    assert_eq!(self.outcomes.insert(id, outcome), None, "it ended twice")
                }
                event => self.events.push(event),
            }
        }
    }
}
