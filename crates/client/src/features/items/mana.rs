//! Asking how much mana an item has left.

use crate::context::Context;
use crate::event::Event;
use crate::requests::{Plan, Signal, Step};
use crate::view::View;
use arwic_protocol::GameAction;
use arwic_wire::ObjectId;

/// ACE answers only for what the player carries.
pub(crate) fn plan_query_mana(view: View<'_>, item: ObjectId) -> Plan {
    view.carried(item)?;
    Ok(vec![Step::send(GameAction::QueryItemMana { item }).expect(Signal::ItemMana(item))])
}

pub(crate) fn on_item_mana(cx: &mut Context<'_>, id: ObjectId, fraction: Option<f32>) {
    let fraction = fraction.filter(|it| it.is_finite()).map(|it| it.clamp(0.0, 1.0));
    if let Some(object) = cx.objects.get_mut(id) {
        object.mana = fraction;
    }
    cx.out.emit(Event::ItemMana { id, fraction });
    cx.signal(Signal::ItemMana(id));
}
