//! What follows the use of one item on another: the question that gives the chance, and the result.
//!
//! ACE marks no result with a code. It changes the items, and then writes a line of the craft type.

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::failure::Failure;
use crate::names::same_name;
use crate::requests::{Hindrance, Notice, Plan, Refusals, STRAGGLER_TIME, Signal, Step, TRAILING_TIME};
use arwic_protocol::{ConfirmationType, GameAction, WeenieError};
use arwic_wire::ObjectId;
use std::time::Duration;

/// ACE is still busy for a tick after it has asked. It refuses a yes that comes then, and does not ask again.
const BUSY_AFTER_ASKING: Duration = Duration::from_millis(300);

/// Each recipe has its own line for a failure. In ACE-World-16PY, 93% of those that can fail have one of these words
/// in it, and no line for a success has any.
const FAILURE_WORDS: [&str; 5] = ["fail", "not trained", "insufficient", "unable", "useless"];

const REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::CRAFT_FAILED,
        WeenieError::CRAFT_REQUIREMENTS,
        WeenieError::TRADE_SKILL_UNTRAINED,
        WeenieError::PEACE_MODE_TO_CRAFT,
        WeenieError::DEAD,
    ],
    facts: &[],
    lines: &[
        "The * cannot be used on the *.",
        "You are not trained in *.",
        "You do not carry that.",
        "Put it in your pack first.",
        "There is no room in your packs.",
        "Nothing was moved: *",
    ],
};

#[derive(Debug, Default)]
pub(crate) struct Recipes {
    /// The source and the target of the latest use of one item on another.
    tried: Option<[ObjectId; 2]>,
    /// Those that the latest question is about.
    asked: Option<[ObjectId; 2]>,
    asked_at: Duration,
    /// The latest craft line and its time. A requirement that is not met is named only there.
    last_line: Option<(String, Duration)>,
}

impl Recipes {
    pub(crate) fn asked(&self) -> Option<[ObjectId; 2]> {
        self.asked
    }

    pub(crate) fn on_use_with(&mut self, source: ObjectId, target: ObjectId) {
        self.tried = Some([source, target]);
    }

    pub(crate) fn on_question(&mut self, kind: ConfirmationType, now: Duration) {
        if kind == ConfirmationType::CRAFT_INTERACTION {
            self.asked = self.tried.take();
            self.asked_at = now;
        }
    }

    /// A yes ends with the result of the work.
    pub(crate) fn plan_yes(&mut self, cx: &mut Context<'_>, context: u32) -> Plan {
        let kind = ConfirmationType::CRAFT_INTERACTION;
        let answer = |accepted| GameAction::ConfirmationResponse { kind, context, accepted };
        let mut proofs = vec![Signal::PlayerAffected];
        for item in self.asked.take().into_iter().flatten() {
            // ACE would not answer a yes at all.
            if cx.objects.get(item).is_none() {
                cx.out.send(answer(false));
                return Err(Failure::invalid("You no longer have both items."));
            }
            proofs.push(Signal::Reacted(item));
        }
        let pause = (self.asked_at + BUSY_AFTER_ASKING).saturating_sub(cx.now());
        let mut steps = Vec::from_iter((!pause.is_zero()).then(|| Step::wait_for_refusal(pause)));
        steps.push(
            Step::send(answer(true))
                .proven_by(&proofs, TRAILING_TIME, "Nothing was made.")
                .trailed_by(Signal::Crafted)
                .refused_by(&REFUSALS)
                .bringing_items()
                .leaves(Hindrance::Busy),
        );
        Ok(steps)
    }

    /// Takes a line of the craft type.
    pub(crate) fn on_line(&mut self, cx: &mut Context<'_>, text: &str) {
        let text = text.trim_end_matches('\n');
        // Everybody nearby is told of a tinker.
        let tinker = |verb| text.split_once(verb).map(|(name, _)| name);
        let loser = tinker(" fails to apply the ");
        let tinkerer = loser.or(tinker(" successfully applies the "));
        if tinkerer.is_some_and(|name| !same_name(name, &cx.player.name)) {
            return cx.note(ChatKind::System, text);
        }
        let is_botched = tinkerer.is_none() && FAILURE_WORDS.iter().any(|word| text.contains(word));
        let notice = if loser.is_some() || is_botched {
            failure(text.to_owned())
        } else {
            Notice::SystemChat(text.to_owned())
        };
        cx.note(if cx.pending.is_refusal(&notice) { ChatKind::Refusal } else { ChatKind::System }, text);
        self.last_line = Some((text.to_owned(), cx.now()));
        cx.pending.on_notice(notice, cx.out);
        cx.signal(Signal::Crafted);
    }

    /// Comes before the use itself is told. A yes gets a `UseDone` only if it is refused.
    pub(crate) fn on_use_done(&mut self, cx: &mut Context<'_>, error: WeenieError) {
        let line = self.last_line.take().filter(|(_, time)| cx.now() < *time + STRAGGLER_TIME);
        let reason = match line {
            Some((line, _)) if error == WeenieError::CRAFT_REQUIREMENTS => line,
            _ if error != WeenieError::NONE && cx.pending.awaits_trailer(Signal::Crafted) => {
                error.to_string()
            }
            _ => return,
        };
        cx.pending.on_notice(failure(reason), cx.out);
    }
}

/// A refusal that every craft lists, and after which none is sent again.
fn failure(sentence: String) -> Notice {
    Notice::Error { code: WeenieError::CRAFT_FAILED, sentence }
}
