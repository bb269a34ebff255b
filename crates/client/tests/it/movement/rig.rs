//! A session in the world, and the server's side of its movement.

use arwic_client::{Command, CommandId, Event, Failure, Keys, MoveCommand, Options, Session, State};
use arwic_protocol::{
    AttributeValue, Attributes, ClientMessage, CreateObject, GameAction, GameEvent, MotionUpdate,
    MoveToState, Movement, MovementKind, ObjectFlags, ObjectSequences, PlayerDescription, PositionSequences,
    PositionUpdate, PropertyInt, ServerMessage, Skill, SkillValue, VitalValue, Wire,
};
use arwic_wire::{CellId, Frame, ObjectId, Position};
use glam::Vec3;
use std::collections::HashMap;
use std::time::Duration;

pub(super) const PLAYER: ObjectId = ObjectId(0x5000_0002);
pub(super) const OTHER: ObjectId = ObjectId(0x5000_0007);
const FRAME: Duration = Duration::from_millis(10);

/// Keys from their names, as a bot writes them.
pub(super) fn keys(names: &str) -> Keys {
    let has = |name| names.split(' ').any(|own| own == name);
    Keys {
        forward: has("forward"),
        backward: has("backward"),
        left: has("left"),
        right: has("right"),
        turn_left: has("turn-left"),
        turn_right: has("turn-right"),
        walk: has("walk"),
    }
}

/// On the flat ground of landblock 0xA9B4, facing north.
pub(super) fn at(x: f32, y: f32) -> Position {
    let block = CellId(0xA9B4_0001).landblock().origin();
    Position::outdoors(block + Vec3::new(x, y, 94.005).as_dvec3(), Frame::default().rotation)
}

#[track_caller]
pub(super) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

pub(super) struct Rig {
    pub(super) session: Session,
    pub(super) now: Duration,
    /// The server's numbers for each object.
    sequences: HashMap<ObjectId, ObjectSequences>,
    /// What the client has sent, and at how many seconds.
    sent: Vec<(f32, GameAction)>,
    outcomes: HashMap<CommandId, Result<(), Failure>>,
}

impl Rig {
    /// With no terrain data and no description. What entering sent is forgotten.
    pub(super) fn new() -> Self {
        let mut rig = Self::entering(Options::new("ada"), at(100.0, 2.0));
        rig.take_sent();
        rig
    }

    pub(super) fn entering(options: Options, position: Position) -> Self {
        Self::with_numbers(
            options,
            position,
            ObjectSequences { instance: 0x5A, ..ObjectSequences::default() },
        )
    }

    pub(super) fn with_numbers(options: Options, position: Position, numbers: ObjectSequences) -> Self {
        let (sequences, sent, outcomes) = Default::default();
        let mut rig = Self { session: Session::new(options), now: Duration::ZERO, sequences, sent, outcomes };
        *rig.numbers(PLAYER) = numbers;
        rig.hear(ServerMessage::PlayerCreate { id: PLAYER });
        rig.create(PLAYER, position);
        assert_eq!(rig.session.state(), State::InWorld);
        rig
    }

    pub(super) fn numbers(&mut self, id: ObjectId) -> &mut ObjectSequences {
        self.sequences.entry(id).or_default()
    }

    pub(super) fn hear(&mut self, message: ServerMessage) {
        self.hear_bytes(&message.to_bytes());
    }

    pub(super) fn hear_bytes(&mut self, bytes: &[u8]) {
        self.session.receive(self.now, bytes);
        self.collect();
    }

    /// A player's character appears.
    pub(super) fn create(&mut self, id: ObjectId, position: Position) {
        let mut object = CreateObject { id, ..CreateObject::default() };
        object.weenie.flags = ObjectFlags::PLAYER;
        (object.physics.position, object.physics.sequences) = (Some(position), *self.numbers(id));
        self.hear(ServerMessage::CreateObject(object.into()));
    }

    /// Strength and Coordination are 75, so the Jump skill is too and the capacity is 11,250.
    pub(super) fn describe(&mut self, quickness: u32, run_ranks: u16, burden: i32) {
        let attribute = |start| Some(AttributeValue { start, ..AttributeValue::default() });
        let attributes = Attributes {
            strength: attribute(75),
            endurance: attribute(50),
            coordination: attribute(75),
            quickness: attribute(quickness),
            stamina: Some(VitalValue { current: 50, ..VitalValue::default() }),
            ..Attributes::default()
        };
        let skill = |(skill, ranks)| (skill, SkillValue { ranks, ..SkillValue::default() });
        let description = PlayerDescription {
            attributes: Some(attributes),
            skills: [(Skill::RUN, run_ranks), (Skill::JUMP, 0)].into_iter().map(skill).collect(),
            ints: [(PropertyInt::ENCUMBRANCE_VAL, burden)].into_iter().collect(),
            ..PlayerDescription::default()
        };
        let event = GameEvent::PlayerDescription(description.into());
        self.hear(ServerMessage::Event { player: PLAYER, sequence: 1, event });
    }

    /// UpdatePosition, with whatever teleport and force numbers the object has.
    pub(super) fn place(&mut self, id: ObjectId, position: Position) {
        self.numbers(id).position += 1;
        let ObjectSequences { instance, position: number, teleport, force_position, .. } = *self.numbers(id);
        let sequences = PositionSequences { instance, position: number, teleport, force_position };
        let update = PositionUpdate { position, on_ground: true, sequences, ..PositionUpdate::default() };
        self.hear(ServerMessage::UpdatePosition { id, update });
    }

    /// UpdateMotion. To the player it is the server's order.
    pub(super) fn motion(&mut self, id: ObjectId, stance: u16, kind: MovementKind) {
        let (autonomous, numbers) = (id != PLAYER, self.numbers(id));
        numbers.movement += 1;
        numbers.server_control += u16::from(!autonomous);
        let update = MotionUpdate {
            movement_sequence: numbers.movement,
            server_control_sequence: numbers.server_control,
            autonomous,
            movement: Movement { stance, kind, ..Movement::default() },
        };
        let instance_sequence = numbers.instance;
        self.hear(ServerMessage::UpdateMotion { id, instance_sequence, update });
    }

    pub(super) fn command(&mut self, command: MoveCommand) -> CommandId {
        let id = self.session.command(Command::Move(command));
        self.collect();
        id
    }

    pub(super) fn hold(&mut self, names: &str) {
        self.command(MoveCommand::Hold(keys(names)));
    }

    pub(super) fn run_for(&mut self, seconds: f32) {
        self.run_to(self.now + Duration::from_millis((seconds * 1000.0).round() as u64));
    }

    pub(super) fn run_to(&mut self, end: Duration) {
        while self.now < end {
            self.now = end.min(self.now + FRAME);
            self.session.tick(self.now);
            self.collect();
        }
    }

    /// Runs a command to its end.
    pub(super) fn finish(&mut self, id: CommandId) -> Result<(), Failure> {
        let start = self.now;
        loop {
            if let Some(outcome) = self.outcomes.remove(&id) {
                return outcome;
            }
            assert!(self.now - start < Duration::from_secs(60), "still going at {:?}", self.position());
            self.run_to(self.now + FRAME);
        }
    }

    pub(super) fn position(&self) -> Position {
        self.session.position().unwrap()
    }

    pub(super) fn take_sent(&mut self) -> Vec<(f32, GameAction)> {
        std::mem::take(&mut self.sent)
    }

    /// Takes what was sent, as "0.00 state, 1.00 position".
    pub(super) fn story(&mut self) -> String {
        let line = |(time, action): (f32, GameAction)| format!("{time:.2} {}", kind_of(&action));
        self.take_sent().into_iter().map(line).collect::<Vec<_>>().join(", ")
    }

    /// Takes what was sent, which must be one MoveToState.
    #[track_caller]
    pub(super) fn only_state(&mut self) -> MoveToState {
        match &self.take_sent()[..] {
            [(_, GameAction::MoveToState(state))] => state.clone(),
            other => panic!("{other:?}"),
        }
    }

    fn collect(&mut self) {
        while let Some(message) = self.session.poll_message() {
            if let ClientMessage::Action { action, .. } = message
                && kind_of(&action) != OTHER_KIND
            {
                self.sent.push((self.now.as_secs_f32(), action));
            }
        }
        while let Some(event) = self.session.poll_event() {
            if let Event::Done { id, outcome } = event {
                self.outcomes.insert(id, outcome);
            }
        }
    }
}

pub(super) const OTHER_KIND: &str = "other";

pub(super) fn kind_of(action: &GameAction) -> &'static str {
    match action {
        GameAction::MoveToState(state) if state.standing_jump => "charge",
        GameAction::MoveToState(_) => "state",
        GameAction::AutonomousPosition { .. } => "position",
        GameAction::Jump(_) => "jump",
        GameAction::CancelAttack => "cancel",
        GameAction::LoginComplete => "arrived",
        _ => OTHER_KIND,
    }
}
