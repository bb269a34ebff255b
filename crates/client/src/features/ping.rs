//! Pings: timing the way to the server and back, and finding out that a request will get no answer.

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::requests::{Notice, Plan, Signal, Step};
use arwic_protocol::GameAction;
use std::collections::BTreeMap;
use std::time::Duration;

/// An answer names no ping, so both are counted.
#[derive(Debug, Default)]
pub(crate) struct Pings {
    sent: u64,
    answered: u64,
    /// The number of the ping that is being timed, and when it was sent.
    timed: Option<(u64, Duration)>,
    /// Each refusal, and the number of the latest ping that stands for it.
    refusals: BTreeMap<&'static str, u64>,
}

impl Pings {
    fn send(&mut self) -> Step {
        self.sent += 1;
        Step::send(GameAction::PingRequest)
    }

    pub(crate) fn plan_timing(&mut self, now: Duration) -> Plan {
        let step = self.send();
        self.timed = Some((self.sent, now));
        Ok(vec![step.expect(Signal::Pong)])
    }

    /// A ping to follow a request that the server may pass over. If its answer comes first, there will be no other.
    ///
    /// The step is to expect that request's effect, and to list `refusal` among its lines.
    pub(crate) fn follow_up(&mut self, refusal: &'static str) -> Step {
        let step = self.send();
        self.refusals.insert(refusal, self.sent);
        step
    }

    pub(crate) fn on_answer(&mut self, cx: &mut Context<'_>) {
        if self.answered == self.sent {
            return;
        }
        self.answered += 1;
        let answered = self.answered;
        if let Some((&refusal, _)) = self.refusals.iter().find(|(_, number)| **number == answered) {
            cx.pending.on_notice(Notice::SystemChat(refusal.into()), cx.out);
        }
        if let Some((_, sent_at)) = self.timed.take_if(|(number, _)| *number == answered) {
            let time = cx.now().saturating_sub(sent_at);
            cx.note(ChatKind::System, &format!("The server answered in {} ms.", time.as_millis()));
            cx.out.emit(Event::Pong { seconds: time.as_secs_f64() });
            cx.signal(Signal::Pong);
        }
    }
}
