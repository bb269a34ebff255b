//! Plays a recording of ACE with our commands in the place of the scripted client's actions.

use crate::stage::*;
use arwic_capture::{Recorded, read_session};
use arwic_client::{Choice, Command, Options, Session};
use arwic_protocol::{ClientMessage, Direction, GameAction, GameEvent, Wire};
use arwic_testkit::shared;
use std::collections::VecDeque;
use std::sync::Arc;

/// The actions of walking and of entering the world, which no script names.
const INCIDENTAL: &str = "MoveToState AutonomousPosition LoginComplete";

type Watcher<'a> = Box<dyn FnMut(f32, &Session) + 'a>;

/// One player's recording of a scene.
pub(super) struct Scene<'a> {
    recording: &'a str,
    others: &'a str,
    options: Options,
    watch: Watcher<'a>,
    answers_pings: bool,
}

impl<'a> Scene<'a> {
    pub(super) fn new(recording: &'a str) -> Self {
        let options = Options { character: Choice::Ask, ..Options::new("ada") };
        Self { recording, others: "", options, watch: Box::new(|_, _| {}), answers_pings: false }
    }

    /// Leaves the actions with these names out of the script and the comparison.
    pub(super) fn without(self, others: &'a str) -> Self {
        Self { others, ..self }
    }

    /// Gives the client the DAT files that ACE ran on.
    pub(super) fn with_dats(mut self) -> Self {
        self.options.dats = Some(Arc::new(arwic_dat::Dats::open(shared("ace/dats")).unwrap()));
        self
    }

    /// Answers at once each ping that a line sends, for a scene whose own client sent none.
    pub(super) fn answering_pings(self) -> Self {
        Self { answers_pings: true, ..self }
    }

    /// Calls `watch` with the time in seconds after each of ACE's messages.
    pub(super) fn watched_by(self, watch: impl FnMut(f32, &Session) + 'a) -> Self {
        Self { watch: Box::new(watch), ..self }
    }

    /// Plays up to the last log-off, which would drop the state that is to be checked.
    ///
    /// The script has an entry, ended by `|`, for each recorded action:
    /// - the lines to type into the chat there, separated by `;`, which must send just that action. After them,
    ///   `=> WORDS` says that ACE refuses in those words, and `!> WORDS` that the client does, and sends nothing;
    /// - `+` where an earlier line, or the client by itself, has sent it;
    /// - `-` where the client has no reason to send it.
    pub(super) fn play(mut self, script: &str) -> Stage {
        let Self { recording, others, .. } = self;
        let is_ours = |action: &GameAction| {
            let name = name_of(action);
            !INCIDENTAL.split_whitespace().chain(others.split_whitespace()).any(|other| other == name)
        };
        let mut stage = Stage::new(self.options);
        let (mut entries, mut commands) = (script.split_terminator('|').map(str::trim), Vec::new());
        let mut unmatched = VecDeque::new();
        for message in until_last_log_off(recording) {
            stage.wait(message.time.saturating_sub(stage.session.now()).as_secs_f32());
            if message.direction == Direction::ToClient {
                stage.hear_bytes(&message.bytes);
                (self.watch)(message.time.as_secs_f32(), &stage.session);
                continue;
            }
            match ClientMessage::from_bytes(&message.bytes) {
                Ok(ClientMessage::CharacterLogOff { .. }) => _ = stage.command(Command::LogOff),
                Ok(ClientMessage::Action { action, .. }) if is_ours(&action) => {
                    let entry = entries.next();
                    let entry = entry.unwrap_or_else(|| panic!("{recording}: no line for {action:?}"));
                    if entry == "-" {
                        continue;
                    }
                    stage.wait(0.001);
                    if entry != "+" {
                        let refusal = entry.split_once(" => ").or(entry.split_once(" !> "));
                        let lines = refusal.map_or(entry, |(lines, _)| lines).split(';');
                        let ids =
                            Vec::from_iter(lines.map(|line| stage.session.type_line(line).expect(line)));
                        commands.push((entry, ids[ids.len() - 1], refusal.map(|(_, words)| words)));
                        stage.wait(0.001);
                    }
                    unmatched.extend(sent(&mut stage).filter(is_ours));
                    if self.answers_pings && unmatched.back() == Some(&GameAction::PingRequest) {
                        unmatched.pop_back();
                        stage.event(GameEvent::PingResponse);
                    }
                    let expected = (!entry.contains(" !> ")).then_some(action);
                    assert_eq!(unmatched.pop_front(), expected, "{recording} at {:?}: {entry}", message.time);
                }
                _ => {}
            }
        }
        assert_eq!(entries.next(), None, "{recording}");
        unmatched.extend(sent(&mut stage).filter(is_ours));
        assert_eq!(unmatched, [], "{recording} did not send these");
        for (entry, id, refusal) in commands {
            match (stage.outcome(id).expect(entry), refusal) {
                (Ok(()), None) => {}
                (Err(failure), Some(words)) if failure.to_string().contains(words) => {}
                (outcome, _) => panic!("{recording}: {entry} ended as {outcome:?}"),
            }
        }
        stage
    }
}

/// The actions sent since the last look. Logging in and off sends other messages too.
fn sent(stage: &mut Stage) -> impl Iterator<Item = GameAction> + use<> {
    stage.take_messages().into_iter().filter_map(|message| match message {
        ClientMessage::Action { action, .. } => Some(action),
        _ => None,
    })
}

fn name_of(action: &GameAction) -> String {
    format!("{action:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

fn until_last_log_off(recording: &str) -> Vec<Recorded> {
    let mut messages = read_session(shared(&format!("ace/scenes/{recording}.pcap"))).unwrap();
    let end = messages.iter().rposition(|message| {
        message.direction == Direction::ToServer
            && matches!(ClientMessage::from_bytes(&message.bytes), Ok(ClientMessage::CharacterLogOff { .. }))
    });
    messages.truncate(end.unwrap());
    messages
}

pub(super) fn has_shown(stage: &Stage, text: &str) -> bool {
    stage.session.chat().any(|line| line.to_string() == text)
}

/// What the client itself answers to a line.
#[track_caller]
pub(super) fn answer(stage: &mut Stage, line: &str) -> String {
    assert_eq!(stage.session.type_line(line), None);
    stage.session.chat().next_back().unwrap().text.clone()
}
