//! A character's titles, of which others see one.

use crate::prelude::*;

pub(crate) fn send_list(cx: &mut Context, who: ObjectId) {
    let Ok(Sheet { titles, .. }) = cx.characters.sheet(who) else { return };
    let earned = titles.earned.iter().copied().collect();
    cx.outbox.event(who, GameEvent::CharacterTitle { version: 1, current: titles.shown, titles: earned });
}

pub(super) fn grant(cx: &mut Context, who: ObjectId, title: u32) {
    if cx.characters.sheet_mut(who).is_ok_and(|sheet| sheet.titles.earned.insert(title)) {
        cx.outbox.event(who, GameEvent::UpdateTitle { title, display: false });
    }
}

/// ACE would grant a title that has not been earned. As there, the one that is shown already gets no answer.
pub(crate) fn show(cx: &mut Context, who: ObjectId, title: u32) -> ActionResult {
    let titles = &mut cx.characters.sheet_mut(who)?.titles;
    require(titles.earned.contains(&title), "You have not earned that title.")?;
    if std::mem::replace(&mut titles.shown, title) != title {
        cx.outbox.event(who, GameEvent::UpdateTitle { title, display: true });
    }
    Ok(())
}
