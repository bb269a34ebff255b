//! Portal storms, with which a server thins out a crowded place. The server sends the stage, and the client the words.

pub(crate) mod types;

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use types::StormStage;

pub(crate) fn on_stage(cx: &mut Context<'_>, stage: StormStage) {
    cx.note(ChatKind::System, &stage.to_string());
    cx.out.emit(Event::PortalStorm { stage });
}
