//! Timing the way to the server and back.

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::requests::{Plan, Signal, Step};
use arwic_protocol::GameAction;
use std::time::Duration;

#[derive(Debug, Default)]
pub(crate) struct Ping {
    sent_at: Option<Duration>,
}

impl Ping {
    pub(crate) fn plan(&mut self, now: Duration) -> Plan {
        self.sent_at = Some(now);
        Ok(vec![Step::send(GameAction::PingRequest).expect(Signal::Pong)])
    }

    pub(crate) fn on_answer(&mut self, cx: &mut Context<'_>) {
        let Some(sent_at) = self.sent_at.take() else { return };
        let time = cx.now().saturating_sub(sent_at);
        cx.note(ChatKind::System, &format!("The server answered in {} ms.", time.as_millis()));
        cx.out.emit(Event::Pong { seconds: time.as_secs_f64() });
        cx.signal(Signal::Pong);
    }
}
