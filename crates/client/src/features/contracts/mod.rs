//! Contracts: the quests whose progress the server reports.

pub(crate) mod types;

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::failure::require;
use crate::requests::{Plan, Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{self as protocol, GameAction, Table, WeenieError};
use arwic_wire::Position;
use std::collections::BTreeMap;
use std::time::Duration;
use types::{Contract, ContractStage};

/// ACE lets a character hold 100.
const MAX_CONTRACTS: usize = 512;
/// From this stage on, what is over it counts the progress.
const COUNTING: u32 = 4;

const REFUSALS: Refusals = Refusals { errors: &[WeenieError::CONTRACT_ERROR], ..Refusals::NONE };

/// The server's word on one contract. Its timers run from when it came.
#[derive(Debug)]
struct Tracker {
    stated: protocol::Contract,
    heard_at: Duration,
}

impl Tracker {
    fn describe(&self, view: View<'_>) -> Contract {
        let protocol::Contract { id, stage, time_when_done, time_when_repeats, .. } = self.stated;
        let elapsed = view.now.saturating_sub(self.heard_at).as_secs_f64();
        let left = |seconds: f64| Some(seconds - elapsed).filter(|left| left.is_finite() && *left > 0.0);
        let texts = view.tables.contract(id).cloned().unwrap_or_default();
        let count = stage.saturating_sub(COUNTING);
        // The server does not say when the wait for a repeat is over.
        let can_repeat = time_when_repeats > 0.0 && left(time_when_repeats).is_none();
        let (stage, status) = match stage {
            3 if !can_repeat => (ContractStage::Done, "Done".into()),
            0 | 1 | 3 => (ContractStage::Available, "Available".into()),
            2 => (ContractStage::InProgress, "In progress".into()),
            _ if texts.progress.is_empty() => (ContractStage::InProgress, format!("{count} so far")),
            _ => (ContractStage::InProgress, texts.progress.replace("%d", &count.to_string())),
        };
        let (contact, contact_position) = if stage == ContractStage::InProgress && !texts.end_npc.is_empty() {
            (texts.end_npc, texts.end_position)
        } else {
            (texts.start_npc, texts.start_position)
        };
        let somewhere = |position: Position| (position.cell.0 != 0).then_some(position);
        Contract {
            id,
            name: if texts.name.is_empty() { format!("Contract {id}") } else { texts.name },
            description: texts.description,
            stage,
            count,
            status,
            seconds_left: left(time_when_done),
            repeats_in: left(time_when_repeats),
            contact,
            contact_position: somewhere(contact_position),
            area: somewhere(texts.area_position),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Contracts(BTreeMap<u32, Tracker>);

impl Contracts {
    pub(crate) fn list(&self, view: View<'_>) -> Vec<Contract> {
        self.0.values().map(|tracker| tracker.describe(view)).collect()
    }

    /// ACE does not answer for a contract that is not held.
    pub(crate) fn plan_abandon(&self, contract: u32) -> Plan {
        require(self.0.contains_key(&contract), || "You do not hold that contract.".into())?;
        let step = Step::send(GameAction::AbandonContract { contract });
        Ok(vec![step.expect(Signal::ContractRemoved(contract)).refused_by(&REFUSALS)])
    }

    pub(crate) fn on_table(&mut self, now: Duration, contracts: &Table<u32, protocol::Contract>) {
        let stated = contracts.entries.iter().take(MAX_CONTRACTS);
        self.0 = stated.map(|&(_, stated)| (stated.id, Tracker { stated, heard_at: now })).collect();
    }

    pub(crate) fn on_update(&mut self, cx: &mut Context<'_>, stated: protocol::Contract) {
        let before = self.0.get(&stated.id).map(|tracker| tracker.stated.stage);
        if before.is_none() && self.0.len() >= MAX_CONTRACTS {
            return;
        }
        let tracker = Tracker { stated, heard_at: cx.now() };
        let contract = tracker.describe(cx.view());
        self.0.insert(stated.id, tracker);
        if before != Some(stated.stage) {
            let news = if before.is_none() { "New contract: " } else { "" };
            cx.note(ChatKind::System, &format!("{news}{} ({}).", contract.name, contract.status));
        }
        cx.out.emit(Event::ContractChanged(Box::new(contract)));
    }

    pub(crate) fn on_removed(&mut self, cx: &mut Context<'_>, id: u32) {
        if self.0.remove(&id).is_some() {
            cx.out.emit(Event::ContractRemoved { id });
        }
        cx.signal(Signal::ContractRemoved(id));
    }
}
