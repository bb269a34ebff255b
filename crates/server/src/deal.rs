//! What an action would do, worked out before any of it is done, and how one is refused.

use crate::ledger::Changes;
use crate::prelude::*;
use crate::server::Task;

/// Why an action is refused, in ACE's two ways: a line of text, an error code, or both.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Denial {
    text: Option<String>,
    error: WeenieError,
    /// The name that belongs in the error's sentence.
    subject: Option<Arc<str>>,
}

pub(crate) type Outcome<T = ()> = Result<T, Denial>;

impl Denial {
    pub(crate) const fn error(error: WeenieError) -> Self {
        Self { text: None, error, subject: None }
    }

    pub(crate) fn said(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::error(WeenieError::NONE) }
    }

    pub(crate) fn about(error: WeenieError, subject: Arc<str>) -> Self {
        Self { subject: Some(subject), ..Self::error(error) }
    }
}

impl From<WeenieError> for Denial {
    fn from(error: WeenieError) -> Self {
        Self::error(error)
    }
}

impl From<&str> for Denial {
    fn from(text: &str) -> Self {
        Self::said(text)
    }
}

pub(crate) fn require(condition: bool, otherwise: impl Into<Denial>) -> Outcome {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}

/// An action that is allowed as things stand. It is worked out again after each wait, since things change.
pub(crate) struct Deal {
    /// What the player must be near, and how near.
    pub approach: Option<(ObjectId, f32)>,
    /// What the player turns to.
    pub facing: Option<ObjectId>,
    /// A motion to play first, and its seconds.
    pub gesture: Option<(Motion, f32)>,
    pub changes: Changes,
    /// The rest, once the changes are on disk.
    pub then: Task,
}

impl Deal {
    pub(crate) fn new(then: impl FnOnce(&mut Server) + Send + 'static) -> Self {
        Self {
            approach: None,
            facing: None,
            gesture: None,
            changes: Changes::default(),
            then: Box::new(then),
        }
    }

    pub(crate) fn saving(self, changes: Changes) -> Self {
        Self { changes, ..self }
    }

    /// Within reach of a body, facing it.
    pub(crate) fn at(self, target: ObjectId) -> Self {
        Self { approach: Some((target, crate::errands::REACH)), ..self.facing(target) }
    }

    pub(crate) fn facing(self, target: ObjectId) -> Self {
        Self { facing: Some(target), ..self }
    }

    pub(crate) fn with_gesture(self, motion: Motion, seconds: f32) -> Self {
        Self { gesture: Some((motion, seconds)), ..self }
    }
}

/// The message with which ACE ends an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The item's new place, or else an inventory failure.
    Move(ObjectId),
    UseDone,
    /// UseDone, after an inventory failure if it is refused.
    Trade,
    AttackDone,
    None,
}

impl Ending {
    pub(crate) fn of(action: &GameAction) -> Self {
        use GameAction as A;
        match *action {
            A::PutItemInContainer { item, .. }
            | A::GetAndWieldItem { item, .. }
            | A::DropItem { item }
            | A::GiveObject { item, .. }
            | A::StackableMerge { from: item, .. }
            | A::StackableSplitToContainer { stack: item, .. }
            | A::StackableSplitToWorld { stack: item, .. }
            | A::StackableSplitToWield { stack: item, .. } => Self::Move(item),
            A::Use { .. }
            | A::UseWithTarget { .. }
            | A::CastTargetedSpell { .. }
            | A::CastUntargetedSpell { .. } => Self::UseDone,
            A::Buy { .. } | A::Sell { .. } => Self::Trade,
            A::MeleeAttack { .. } | A::MissileAttack { .. } => Self::AttackDone,
            _ => Self::None,
        }
    }
}

impl Server {
    pub(crate) fn deny(&mut self, who: ObjectId, ending: Ending, denial: Denial) {
        let Denial { text, mut error, subject } = denial;
        match (text, ending) {
            (Some(text), Ending::None) => self.inform(who, ChatType::BROADCAST, text),
            (Some(text), _) => self.notify(who, text),
            (None, _) => {}
        }
        if let Some(subject) = subject {
            let error = std::mem::take(&mut error);
            self.event(who, GameEvent::WeenieErrorWithString { error, text: subject.to_string() });
        }
        if matches!(ending, Ending::AttackDone | Ending::None) && error != WeenieError::NONE {
            self.event(who, GameEvent::WeenieError { error });
        }
        match ending {
            Ending::Move(item) => self.event(who, GameEvent::InventoryFailed { item, error }),
            Ending::UseDone => self.event(who, GameEvent::UseDone { error }),
            Ending::Trade => {
                self.event(who, GameEvent::InventoryFailed { item: who, error: WeenieError::NONE });
                self.event(who, GameEvent::UseDone { error });
            }
            Ending::AttackDone => {
                self.event(who, GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED })
            }
            Ending::None => {}
        }
    }
}
