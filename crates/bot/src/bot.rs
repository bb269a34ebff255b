//! One headless client: its lines, its plugins, and leaving in good order.

use crate::{Plugins, Report, Script};
use arwic_client::{Command, Ending, Event, Keys, MoveCommand, Session, State};

use std::time::Duration;

/// How long the commands that plugins have under way may hold up the log-off.
const PLUGIN_TIME: Duration = Duration::from_secs(3);
/// How long a server that still talks may leave what was sent unacknowledged.
const ACK_TIME: Duration = Duration::from_secs(60);
/// ACE takes 6 s to confirm a log-off, and refuses the account's next login until then.
const LOG_OFF_TIME: Duration = Duration::from_secs(8);
/// How long a server that has acknowledged the log-off may take to start the log-off animation.
const LOG_OFF_START_TIME: Duration = Duration::from_millis(2500);
/// How long a bot that is told to stop waits for the same.
const STOP_TIME: Duration = Duration::from_millis(1500);
/// The most lines that start in one tick, so that a long script never holds up the rest.
const LINES_PER_TICK: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Running,
    /// No more lines will come.
    Finishing,
    AwaitingPlugins {
        until: Duration,
    },
    AwaitingAcks {
        until: Duration,
    },
    Stopping,
    LoggingOff {
        since: Duration,
        until: Duration,
    },
}

/// What runs a session by lines and plugins. It has no socket and no clock: tick it after its session.
pub struct Bot {
    script: Script,
    plugins: Plugins,
    stage: Stage,
}

impl Bot {
    /// A bot that stays until it is told to [`finish`](Self::finish) or [`stop`](Self::stop), or its session fails.
    pub fn new(plugins: Plugins) -> Self {
        Self { script: Script::default(), plugins, stage: Stage::Running }
    }

    /// Adds a line to run after those before it.
    pub fn push_line(&mut self, line: &str) {
        if self.stage == Stage::Running {
            self.script.push(line);
        }
    }

    /// Whether it could run out of lines in the next tick.
    pub fn wants_lines(&self) -> bool {
        self.stage == Stage::Running && self.script.remaining() < LINES_PER_TICK
    }

    /// Logs off and disconnects, once every line has ended and the server has acknowledged all that was sent.
    pub fn finish(&mut self) {
        if self.stage == Stage::Running {
            self.stage = Stage::Finishing;
        }
    }

    /// Drops the remaining lines, logs off at once and disconnects within two seconds.
    pub fn stop(&mut self, session: &Session) {
        self.script = Script::default();
        self.stage = match self.stage {
            Stage::LoggingOff { since, until } => {
                Stage::LoggingOff { since, until: until.min(session.now() + STOP_TIME) }
            }
            _ => Stage::Stopping,
        };
    }

    /// How the session ended, once it has. A connection that ends after the log-off was sent is no failure.
    pub fn outcome<'a>(&self, session: &'a Session) -> Option<Result<(), &'a Ending>> {
        let failure = session.failure().filter(|_| !matches!(self.stage, Stage::LoggingOff { .. }));
        session.is_over().then_some(failure.map_or(Ok(()), Err))
    }

    /// Takes the session's events, does all that is due, and gives each line of output to `report`.
    ///
    /// `is_acknowledged` is whether the server has acknowledged all that the session has sent.
    pub fn tick(&mut self, session: &mut Session, is_acknowledged: bool, mut report: impl FnMut(Report)) {
        self.hand_out_events(session, &mut report);
        for _ in 0..LINES_PER_TICK {
            let before = self.script.remaining();
            if let Some(line) = self.script.tick(session) {
                report(line);
            }
            self.hand_out_events(session, &mut report);
            if self.script.remaining() == before {
                break;
            }
        }
        if matches!(self.stage, Stage::Running | Stage::Finishing | Stage::AwaitingPlugins { .. }) {
            self.plugins.tick(session);
            while let Some(notice) = self.plugins.poll_notice() {
                report(Report::Notice(notice));
            }
        }
        self.stage = self.next_stage(session, is_acknowledged);
        self.hand_out_events(session, &mut report);
    }

    fn hand_out_events(&mut self, session: &mut Session, report: &mut impl FnMut(Report)) {
        while let Some(event) = session.poll_event() {
            self.plugins.handle(&event);
            match event {
                Event::Done { .. } => {
                    if let Some(line) = self.script.handle(&event) {
                        report(line);
                    }
                }
                Event::State { state: State::Failed, .. } if self.outcome(session) == Some(Ok(())) => {
                    report(Report::Event(Event::State { state: State::Disconnected, reason: None }));
                }
                event => report(Report::Event(event)),
            }
        }
    }

    fn next_stage(&self, session: &mut Session, is_acknowledged: bool) -> Stage {
        let now = session.now();
        match self.stage {
            _ if session.is_over() => self.stage,
            Stage::Finishing if self.script.remaining() == 0 && !session.is_arriving() => {
                Stage::AwaitingPlugins { until: now + PLUGIN_TIME }
            }
            Stage::AwaitingPlugins { until } if !self.plugins.is_busy() || until <= now => {
                // Letting go reports where the character stands, which is where the server then saves it.
                session.command(Command::Move(MoveCommand::Hold(Keys::default())));
                Stage::AwaitingAcks { until: now + ACK_TIME }
            }
            Stage::AwaitingAcks { .. } if is_acknowledged => log_off(session, LOG_OFF_TIME),
            Stage::AwaitingAcks { until } if until <= now => {
                session.connection_lost("The server has not acknowledged all that was sent.".into());
                self.stage
            }
            Stage::Stopping => log_off(session, STOP_TIME),
            Stage::LoggingOff { since, until } => {
                let is_ignored =
                    is_acknowledged && since + LOG_OFF_START_TIME <= now && !session.is_fading_out();
                if session.state() != State::InWorld || until <= now || is_ignored {
                    session.close();
                }
                self.stage
            }
            stage => stage,
        }
    }
}

fn log_off(session: &mut Session, time: Duration) -> Stage {
    if session.state() == State::InWorld {
        session.command(Command::LogOff);
    }
    Stage::LoggingOff { since: session.now(), until: session.now() + time }
}
