//! Lines of commands, run one after another.

use crate::Report;
use crate::report::Query;
use arwic_client::{Command, CommandId, Event, ParseError, Session, State};
use std::collections::VecDeque;
use std::time::Duration;

/// How long a line waits for the object that it names: a server sends what is nearby after the player is in.
const SPAWN_TIMEOUT: Duration = Duration::from_secs(3);
/// How long `objects` and `inventory` wait after the entry into the world, while the server sends what is nearby.
const SETTLING_TIME: Duration = Duration::from_millis(500);

/// Commands that get no answer, such as `say`, could flood a server. After a thousand, they go at this pace.
const PACE: Duration = Duration::from_millis(10);
const BURST: Duration = PACE.saturating_mul(1000);

#[derive(Debug, Clone, Copy)]
enum Wait {
    Until(Duration),
    Outcome(CommandId),
    Spawn(Duration),
}

/// The lines of `arwic bot`. Each starts when the one before it has ended, and none before the session has arrived.
#[derive(Debug, Default)]
pub struct Script {
    /// The first is the one that runs.
    lines: VecDeque<String>,
    wait: Option<Wait>,
    /// When the commands so far would have been sent, at the pace.
    paced_until: Duration,
    /// When the session came into the world that it is in.
    entered_at: Option<Duration>,
}

impl Script {
    /// Adds a line. Blank ones and those that start with `#` do nothing.
    pub fn push(&mut self, line: &str) {
        let line = arwic_common::text::strip_bom(line).trim();
        if !line.is_empty() && !line.starts_with('#') {
            self.lines.push_back(line.to_owned());
        }
    }

    /// How many lines have yet to end.
    pub fn remaining(&self) -> usize {
        self.lines.len()
    }

    /// Takes one of the session's events, and reports the running line if this is its failure.
    pub fn handle(&mut self, event: &Event) -> Option<Report> {
        match (event, self.wait) {
            (Event::Done { id, outcome }, Some(Wait::Outcome(awaited))) if *id == awaited => {
                self.end(outcome.as_ref().map(|()| None).map_err(ToString::to_string))
            }
            _ => None,
        }
    }

    /// Starts the next line if it is its turn, and reports it if it asks a question or cannot be run.
    pub fn tick(&mut self, session: &mut Session) -> Option<Report> {
        let now = session.now();
        self.entered_at = (session.state() == State::InWorld).then(|| self.entered_at.unwrap_or(now));
        let deadline = match self.wait {
            Some(Wait::Until(time)) if time <= now => return self.end(Ok(None)),
            Some(Wait::Until(_) | Wait::Outcome(_)) => return None,
            Some(Wait::Spawn(time)) => time,
            None if self.paced_until > now + BURST => return None,
            None => now + SPAWN_TIMEOUT,
        };
        let line = self.lines.front().filter(|_| !session.is_arriving() && !session.is_over())?;
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Ok(query) = word.parse::<Query>() {
            let here = match rest.trim().trim_matches('"') {
                "" => session.position(),
                name if query == Query::Where => {
                    session.find(name).and_then(|id| session.pose(id)).map(|it| it.position)
                }
                rest => return self.end(Err(format!("\"{rest}\" is left over. Usage: {word}"))),
            };
            let answer = query.answer(session, here);
            if now < deadline && (answer.is_none() || self.is_too_early_for(query, session)) {
                self.wait = Some(Wait::Spawn(deadline));
                return None;
            }
            return self.end(answer.map(Some).ok_or("That is not out in the world.".into()));
        }
        self.wait = Some(if word.eq_ignore_ascii_case("wait") {
            match rest.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
                Some(time) => Wait::Until(now.saturating_add(time)),
                None => return self.end(Err("Give the seconds, from 0 up. Usage: wait SECONDS".into())),
            }
        } else {
            match parse_line(session, line) {
                Ok(command) => {
                    self.paced_until = self.paced_until.max(now) + PACE;
                    Wait::Outcome(session.command(command))
                }
                Err(ParseError::NotFound(_)) if now < deadline => Wait::Spawn(deadline),
                Err(error) => return self.end(Err(error.to_string())),
            }
        });
        None
    }

    /// Whether the things that come with the entry may still be on their way.
    fn is_too_early_for(&self, query: Query, session: &Session) -> bool {
        let time = match query {
            Query::Inventory if !session.is_inventory_complete() => SPAWN_TIMEOUT,
            Query::Inventory | Query::Objects => SETTLING_TIME,
            _ => return false,
        };
        self.entered_at.is_some_and(|entry| session.now() < entry + time)
    }

    fn end(&mut self, outcome: Result<Option<Report>, String>) -> Option<Report> {
        self.wait = None;
        let command = self.lines.pop_front()?;
        outcome.unwrap_or_else(|reason| Some(Report::Failed { command, reason }))
    }
}

/// After `/`, as in the chat box, a word that the client does not know goes to the server.
pub(crate) fn parse_line(session: &Session, line: &str) -> Result<Command, ParseError> {
    match line.strip_prefix(['/', '@']) {
        Some(rest) => session.parse_slash(rest),
        None => session.parse(line),
    }
}
