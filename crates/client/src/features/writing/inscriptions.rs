//! Inscribing an item. ACE answers neither a success nor another's inscription in the way, so the item is appraised
//! afterwards.

use super::checked_passage;
use crate::failure::{Failure, require};
use crate::features::appraisal::details::Appraisal;
use crate::names::same_name;
use crate::requests::{Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{Appraisal as Details, GameAction, ObjectFlags, PropertyString};
use arwic_wire::ObjectId;
use std::collections::BTreeMap;

/// The most characters in an inscription.
pub const LONGEST_INSCRIPTION: usize = 1000;

const REFUSALS: Refusals =
    Refusals { lines: &["Target item cannot be inscribed.", "Nothing was moved: *"], ..Refusals::NONE };

/// The inscription that an item's next appraisal must show.
#[derive(Debug)]
pub(crate) struct Inscribed {
    item: ObjectId,
    text: String,
}

fn check_inscribable(view: View<'_>, id: ObjectId) -> Result<(), Failure> {
    let item = view.carried(id)?;
    let is_inscribable = item.weenie.flags.contains(ObjectFlags::INSCRIBABLE);
    require(is_inscribable, || format!("The {} cannot be inscribed.", item.name()))
}

fn inscription(details: &Details) -> &str {
    details.strings.get(PropertyString::INSCRIPTION).map_or("", String::as_str)
}

/// Who has inscribed the item, if that is somebody else.
fn other_scribe<'a>(view: View<'_>, details: &'a Details) -> Option<&'a String> {
    let scribe = details.strings.get(PropertyString::SCRIBE_NAME);
    scribe.filter(|name| !name.trim().is_empty() && !same_name(name, &view.player.name))
}

pub(crate) fn can_inscribe(view: View<'_>, appraisal: &Appraisal) -> bool {
    check_inscribable(view, appraisal.id).is_ok() && other_scribe(view, &appraisal.details).is_none()
}

/// The items that the player has inscribed, each with its latest appraisal since.
#[derive(Debug, Default)]
pub(crate) struct Inscriptions(BTreeMap<ObjectId, Option<Details>>);

impl Inscriptions {
    pub(crate) fn plan(
        &mut self,
        view: View<'_>,
        item: ObjectId,
        text: &str,
    ) -> Result<(Vec<Step>, Inscribed), Failure> {
        check_inscribable(view, item)?;
        let text = checked_passage(text, LONGEST_INSCRIPTION)?;
        self.0.retain(|id, _| view.carries(*id));
        self.0.entry(item).or_default();
        let steps = vec![
            Step::send(GameAction::SetInscription { item, text: text.clone() }),
            Step::send(GameAction::Appraise { object: item })
                .expect(Signal::Appraised(item))
                .refused_by(&REFUSALS),
        ];
        Ok((steps, Inscribed { item, text }))
    }

    pub(crate) fn on_appraisal(&mut self, details: &Details) {
        if let Some(latest) = self.0.get_mut(&details.id) {
            *latest = Some(details.clone());
        }
    }

    pub(crate) fn check(&self, view: View<'_>, inscribed: &Inscribed) -> Result<(), Failure> {
        let refused = |reason: String| Err(Failure::Refused(reason));
        let Some(details) = self.0.get(&inscribed.item).and_then(Option::as_ref).filter(|it| it.success)
        else {
            return refused("The inscription could not be read back.".into());
        };
        if let Some(scribe) = other_scribe(view, details) {
            refused(format!("Only {scribe} can change that inscription."))
        } else if inscription(details) != inscribed.text {
            refused("The inscription does not read as you wrote it.".into())
        } else {
            Ok(())
        }
    }
}

impl Appraisal {
    /// The words that are inscribed on it, or nothing.
    pub fn inscription(&self) -> &str {
        inscription(&self.details)
    }
}
