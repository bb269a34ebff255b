//! Inscribing an item. As on ACE, success gets no answer, and nor does another's inscription that is in the way.

use crate::actions::plan::ActionPlan;
use crate::items::transfer;
use crate::prelude::*;
use crate::state::inventories::Transaction;
use arwic_protocol::{PropertyInstanceId, PropertyString};

/// In characters.
const MAX_INSCRIPTION: usize = 1000;

/// An empty text clears the inscription, and lets anyone write the next.
pub(crate) fn plan(cx: &Context, who: ObjectId, id: ObjectId, text: String) -> ActionResult<ActionPlan<()>> {
    let item = transfer::carried(cx, who, id)?;
    require(item.is_inscribable(), "Target item cannot be inscribed.")?;
    let is_free = item.text(PropertyString::SCRIBE_NAME).is_none();
    require(is_free || item.instance_id(PropertyInstanceId::SCRIBE) == Some(who), WeenieError::NONE)?;
    let fits = text.chars().count() <= MAX_INSCRIPTION;
    require(fits, format!("An inscription can be up to {MAX_INSCRIPTION} characters long."))?;
    let mut transaction = Transaction::new(cx.ids);
    let own =
        transaction.edit(&cx.inventories, who).get_mut(id).ok_or(WeenieError::NO_OBJECT)?.properties_mut();
    if text.is_empty() {
        own.strings.remove(&PropertyString::INSCRIPTION);
        own.strings.remove(&PropertyString::SCRIBE_NAME);
        own.instance_ids.remove(&PropertyInstanceId::SCRIBE);
    } else {
        own.strings.insert(PropertyString::INSCRIPTION, text);
        own.strings.insert(PropertyString::SCRIBE_NAME, cx.name_of(who).to_string());
        own.instance_ids.insert(PropertyInstanceId::SCRIBE, who.0);
    }
    Ok(ActionPlan::new(()).with_transaction(transaction))
}
