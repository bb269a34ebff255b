//! Our server with ACE's manners, which it lacks because it is more forgiving.
//!
//! - Messages of the world queue arrive after the others that were sent with them.
//! - The player is too busy for a moment after the end of a meal, a pickup and a teleport, and in the air
//!   for a moment after a jump.
//! - A door ignores a use while it swings. A portal refuses once, and then ignores, a player who has just left one.
//! - An NPC refuses gifts for a while after it has spoken, and gives the reason after the refusal.
//! - A MoveToState makes it give up walking the player to an object.

use arwic_bot::{Report, Script};
use arwic_client::{Event, Kind, Options, Session, State};
use arwic_protocol::{
    ClientMessage, GameAction, GameEvent, MovementKind, ServerMessage, Sound, WeenieError, Wire, queue,
};
use arwic_server::{ClientId, Gateway, Output, Server};
use arwic_wire::{Motion, ObjectId};
use std::collections::VecDeque;
use std::time::Duration;

const CLIENT: ClientId = ClientId(1);
const STEP: Duration = Server::TICK;
const BUSY_TIME: Duration = Duration::from_millis(700);
const SWING_TIME: Duration = Duration::from_secs(1);
const SPEECH_TIME: Duration = Duration::from_secs(2);
const FLIGHT_TIME: Duration = Duration::from_millis(1500);
const PORTAL_COOLDOWN: Duration = Duration::from_millis(3500);
const LONGEST_LINE: Duration = Duration::from_secs(60);

/// A server, one bot, and the line between them.
pub(crate) struct Ace {
    pub(crate) session: Session,
    /// How many requests it has turned down because it was not ready for them.
    pub(crate) turned_down: u32,
    server: Server,
    script: Script,
    now: Duration,
    delay: Duration,
    to_server: VecDeque<(Duration, ClientMessage)>,
    to_client: Vec<(Duration, ServerMessage)>,
    busy_until: Duration,
    lands_at: Duration,
    speech_ends_at: Duration,
    door_stops_at: Duration,
    portals_open_at: Duration,
    has_refused_portal: bool,
    is_approaching: bool,
    is_bending: bool,
}

impl Ace {
    /// `delay` is the time that a message takes each way.
    pub(crate) fn new(mut server: Server, delay: Duration) -> Self {
        server.login(Duration::ZERO, CLIENT, Gateway::Ac, "ann", "open-sesame".into());
        let mut ace = Self {
            session: Session::new(Options::new("ann")),
            turned_down: 0,
            server,
            script: Script::default(),
            now: Duration::ZERO,
            delay,
            to_server: VecDeque::new(),
            to_client: Vec::new(),
            busy_until: Duration::ZERO,
            lands_at: Duration::ZERO,
            speech_ends_at: Duration::ZERO,
            door_stops_at: Duration::ZERO,
            portals_open_at: Duration::ZERO,
            has_refused_portal: false,
            is_approaching: false,
            is_bending: false,
        };
        ace.run("wait 1").unwrap();
        assert_eq!(ace.session.state(), State::InWorld);
        ace
    }

    /// Runs a line, and returns as soon as it has ended.
    pub(crate) fn run(&mut self, line: &str) -> Result<(), String> {
        self.script.push(line);
        let (end, mut outcome) = (self.now + LONGEST_LINE, Ok(()));
        loop {
            let mut reports = Vec::from_iter(self.script.tick(&mut self.session));
            while let Some(event) = self.session.poll_event() {
                reports.extend(
                    matches!(event, Event::Done { .. }).then(|| self.script.handle(&event)).flatten(),
                );
            }
            if let Some(Report::Failed { reason, .. }) = reports.pop() {
                outcome = Err(reason);
            }
            if self.script.remaining() == 0 {
                return outcome;
            }
            assert!(self.now < end, "{line} never ended");
            self.step();
        }
    }

    fn step(&mut self) {
        while let Some(message) = self.session.poll_message() {
            self.to_server.push_back((self.now + self.delay, message));
        }
        self.now += STEP;
        while let Some((_, message)) = self.to_server.pop_front_if(|(time, _)| *time <= self.now) {
            self.receive(&message);
        }
        self.server.settle(self.now);
        self.server.tick(self.now);
        self.drain();
        let now = self.now;
        for (_, message) in Vec::from_iter(self.to_client.extract_if(.., |(time, _)| *time <= now)) {
            self.session.receive_message(now, &message);
        }
        self.session.tick(now);
    }

    fn drain(&mut self) {
        for output in Vec::from_iter(self.server.drain()) {
            match output {
                Output::Accepted { client } => self.server.connected(self.now, client),
                Output::Send { bytes, .. } => self.send(ServerMessage::from_bytes(&bytes).unwrap()),
                other => panic!("{other:?}"),
            }
        }
    }

    fn send(&mut self, message: ServerMessage) {
        let me = self.session.player().id;
        match &message {
            ServerMessage::Sound { sound: Sound::EAT1 | Sound::DRINK1, .. }
            | ServerMessage::PlayerTeleport { .. } => self.busy_until = self.now + BUSY_TIME,
            ServerMessage::UpdateMotion { id, .. } if self.is(*id, Kind::Door) => {
                self.door_stops_at = self.now + SWING_TIME;
            }
            ServerMessage::UpdateMotion { id, update, .. } if *id == me && !update.autonomous => {
                let is_bending = self.is_bending;
                self.is_bending = is_in(&update.movement.kind, Motion::PICKUP);
                if is_bending {
                    self.busy_until = self.now + BUSY_TIME;
                }
                self.is_approaching = matches!(update.movement.kind, MovementKind::MoveToObject { .. });
            }
            ServerMessage::Event { event: GameEvent::UseDone { .. }, .. } => self.is_approaching = false,
            ServerMessage::Event { event: GameEvent::Tell { .. }, .. } => {
                self.speech_ends_at = self.now + SPEECH_TIME
            }
            _ => {}
        }
        let lag = if message.queue() == queue::WORLD { STEP } else { Duration::ZERO };
        self.to_client.push((self.now + self.delay + lag, message));
    }

    fn event(&mut self, event: GameEvent) {
        self.send(ServerMessage::Event { player: self.session.player().id, sequence: 0, event });
    }

    fn is(&self, id: ObjectId, kind: Kind) -> bool {
        self.session.objects().get(id).is_some_and(|object| object.kind() == kind)
    }

    fn receive(&mut self, message: &ClientMessage) {
        if let ClientMessage::Action { action, .. } = message
            && self.turns_down(action)
        {
            self.turned_down += 1;
            return;
        }
        // ACE takes an action up at once, so a MoveToState that comes behind it finds the approach begun.
        self.server.receive(self.now, CLIENT, &message.to_bytes());
        self.server.tick(self.now);
        self.drain();
    }

    fn turns_down(&mut self, action: &GameAction) -> bool {
        use GameAction as A;
        let too_busy = GameEvent::WeenieError { error: WeenieError::TOO_BUSY };
        let done = |error| GameEvent::UseDone { error };
        let is_busy = self.now < self.busy_until;
        let answers = match *action {
            A::MoveToState(_) if self.is_approaching => {
                // Our server gives up an approach only for another action, so it is given one that does nothing.
                let nothing = ClientMessage::Action { sequence: 0, action: A::Use { object: ObjectId(0) } };
                self.server.receive(self.now, CLIENT, &nothing.to_bytes());
                return false;
            }
            A::LoginComplete if is_busy => {
                self.portals_open_at = self.now + PORTAL_COOLDOWN;
                self.has_refused_portal = false;
                return false;
            }
            A::Use { .. }
            | A::UseWithTarget { .. }
            | A::CastTargetedSpell { .. }
            | A::CastUntargetedSpell { .. }
                if is_busy =>
            {
                vec![done(WeenieError::TOO_BUSY)]
            }
            A::PutItemInContainer { item, .. } | A::DropItem { item } | A::GiveObject { item, .. }
                if is_busy =>
            {
                vec![too_busy, GameEvent::InventoryFailed { item, error: WeenieError::NONE }]
            }
            A::Buy { .. } | A::Sell { .. } if is_busy => {
                let item = self.session.player().id;
                vec![
                    GameEvent::InventoryFailed { item, error: WeenieError::NONE },
                    done(WeenieError::TOO_BUSY),
                ]
            }
            A::MeleeAttack { .. } | A::MissileAttack { .. } if is_busy => {
                vec![too_busy, GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED }]
            }
            A::Jump(_) => {
                self.lands_at = self.now + FLIGHT_TIME;
                return false;
            }
            A::CastTargetedSpell { .. } | A::CastUntargetedSpell { .. } if self.now < self.lands_at => {
                vec![done(WeenieError::IN_THE_AIR)]
            }
            A::GiveObject { item, .. } if self.now < self.speech_ends_at => vec![
                GameEvent::InventoryFailed { item, error: WeenieError::NONE },
                GameEvent::WeenieErrorWithString {
                    error: WeenieError::REFUSED_DURING_EMOTE,
                    text: "Collector".into(),
                },
            ],
            A::RecallLifestone if is_busy => vec![too_busy],
            A::Use { object } if self.is(object, Kind::Door) && self.now < self.door_stops_at => {
                vec![done(WeenieError::NONE)]
            }
            A::Use { object } if self.is(object, Kind::Portal) && self.now < self.portals_open_at => {
                let is_first = !std::mem::replace(&mut self.has_refused_portal, true);
                let refusal =
                    is_first.then_some(GameEvent::WeenieError { error: WeenieError::TELEPORTED_RECENTLY });
                refusal.into_iter().chain([done(WeenieError::NONE)]).collect()
            }
            _ => return false,
        };
        for answer in answers {
            self.event(answer);
        }
        true
    }

    /// Whether the door is open.
    pub(crate) fn is_open(&self, door: &str) -> bool {
        let door = self.session.objects().get(self.session.find(door).unwrap()).unwrap();
        door.movement().is_some_and(|movement| is_in(&movement.kind, Motion::ON))
    }
}

fn is_in(movement: &MovementKind, motion: Motion) -> bool {
    matches!(movement, MovementKind::State(state) if state.forward == Some(motion.number()))
}
