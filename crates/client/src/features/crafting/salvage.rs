//! Breaking items down into bags of their materials. ACE passes over what it cannot salvage in silence, so every item
//! is checked here first.

use super::types::{SalvageEstimate, SalvageYield};
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::failure::{Failure, require};
use crate::objects::Object;
use crate::player::Stat;
use crate::requests::{Plan, Refusals, Signal, Step};
use crate::view::View;
use crate::vocabulary;
use arwic_protocol::salvage::{FULL_BAG, Salvager, UST_CLASS};
use arwic_protocol::{GameAction, ItemType, ObjectFlags, PropertyInt, Salvage, Skill, WeenieError};
use arwic_wire::ObjectId;
use std::collections::BTreeMap;

const REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::NOT_A_SALVAGE_TOOL,
        WeenieError::SALVAGE_TOOL_NOT_OWNED,
        WeenieError::SALVAGE_IN_TRADE,
        WeenieError::DEAD,
    ],
    facts: &[],
    lines: &[
        "There is no room in your packs.",
        "Up to * items can be salvaged at once.",
        "Nothing was moved: *",
    ],
};

fn material_name(number: u32) -> &'static str {
    vocabulary::material(number.cast_signed()).unwrap_or("Unknown material")
}

pub(crate) fn is_ust(item: &Object) -> bool {
    item.class() == UST_CLASS
}

fn is_bag(item: &Object) -> bool {
    item.weenie.item_type == ItemType::TINKERING_MATERIAL
}

fn salvageable(view: View<'_>, id: ObjectId) -> Result<&Object, Failure> {
    let item = view.carried(id)?;
    let check = |holds, why| require(holds, || format!("The {} {why}.", item.full_name()));
    check(item.weenie.material.is_some_and(|material| material != 0), "has no material to salvage")?;
    check(item.weenie.workmanship.is_some_and(|grade| grade > 0.0), "has no workmanship to salvage")?;
    check(!item.weenie.flags.contains(ObjectFlags::RETAINED), "is retained, and cannot be salvaged")?;
    check(item.wielder().is_none(), "must be put in your pack first")?;
    check(!view.is_on_offer(id), "is on offer in a trade")?;
    check(view.objects.contents(id).next().is_none(), "must be emptied first")?;
    Ok(item)
}

/// Every carried item that can be salvaged.
pub(crate) fn candidates(view: View<'_>) -> impl Iterator<Item = &Object> {
    view.inventory().filter(move |item| salvageable(view, item.id).is_ok())
}

/// The items once each, with the bags in front: an old bag spills what it cannot pour, and any other item does not.
fn in_order<'a>(items: impl Iterator<Item = &'a Object>) -> Vec<&'a Object> {
    let mut seen = std::collections::BTreeSet::new();
    let mut items = Vec::from_iter(items.filter(|item| seen.insert(item.id)));
    items.sort_by_key(|item| !is_bag(item));
    items
}

/// Leaves out the items that cannot be salvaged.
pub(crate) fn estimate(view: View<'_>, items: &[ObjectId]) -> Vec<SalvageEstimate> {
    let stats = view.player.stats();
    let skill = |skill| {
        (stats.current(view.tables, Stat::Skill(skill)), stats.is_trained(view.tables, Stat::Skill(skill)))
    };
    let augmentations = view.player.int(PropertyInt::AUGMENTATION_BONUS_SALVAGE).unwrap_or(0);
    let salvager = Salvager::new(skill, augmentations.try_into().unwrap_or(0));
    let mut heaps = BTreeMap::new();
    for item in in_order(items.iter().filter_map(|id| salvageable(view, *id).ok())) {
        let material = material_name(item.weenie.material.unwrap_or(0));
        let heap = heaps.entry(material).or_insert(SalvageEstimate { material, units: 0, bags: 0, lost: 0 });
        let units = if is_bag(item) {
            let held = u32::from(item.weenie.structure.unwrap_or(0));
            let poured = held.min(FULL_BAG - heap.units % FULL_BAG);
            heap.lost += held - poured;
            poured
        } else {
            salvager.units(item.weenie.workmanship.unwrap_or(1.0)).0.saturating_mul(item.count())
        };
        heap.units = heap.units.saturating_add(units);
        heap.bags = heap.units.div_ceil(FULL_BAG);
    }
    heaps.into_values().collect()
}

/// None if the server has not said what a bag holds.
fn free_slots(view: View<'_>) -> Option<usize> {
    let bags = view.objects.packs_in(view.player.id).filter_map(|id| view.objects.get(id));
    let free =
        |bag: &Object| Some(bag.item_capacity()?.saturating_sub(view.objects.items_in(bag.id).count()));
    Some(free(view.player_object()?)? + bags.filter_map(free).sum::<usize>())
}

pub(crate) fn plan(view: View<'_>, items: &[ObjectId]) -> Plan {
    require(!items.is_empty(), || "Choose something to salvage.".into())?;
    let tool = view.inventory().find(|item| is_ust(item));
    let tool = tool.ok_or_else(|| Failure::invalid("You need an Ust to salvage."))?.id;
    let chosen = items.iter().map(|id| salvageable(view, *id)).collect::<Result<Vec<_>, _>>()?;
    let chosen = in_order(chosen.into_iter());
    // ACE would take the items, and drop the bags for which there is no room.
    let bags: usize = estimate(view, items).iter().map(|heap| heap.bags as usize).sum();
    let has_room = free_slots(view).is_none_or(|free| bags <= free + chosen.len());
    require(has_room, || format!("Your packs have no room for {bags} bags of salvage."))?;

    let items = chosen.iter().map(|item| item.id).collect();
    let mut step = Step::send(GameAction::Salvage { tool, items })
        .refused_by(&REFUSALS)
        .expect(Signal::PlayerAffected)
        .bringing_items();
    for item in &chosen {
        step = step.expect(Signal::ItemChanged(item.id));
    }
    // Bags that are only combined get no report, and a player can squelch it.
    if !chosen.iter().all(|item| is_bag(item)) {
        step = step.trailed_by(Signal::Salvaged);
    }
    Ok(vec![step])
}

pub(crate) fn on_result(cx: &mut Context<'_>, skill: Skill, results: &[Salvage], bonus_percent: i32) {
    let yields = Vec::from_iter(results.iter().map(|it| SalvageYield {
        material: material_name(it.material),
        units: it.units,
        workmanship: it.workmanship,
    }));
    let skill = Stat::Skill(skill).to_string();
    if !yields.is_empty() {
        let words =
            |it: &SalvageYield| format!("{} {} (workmanship {:.2})", it.units, it.material, it.workmanship);
        let mut line =
            format!("With {skill} you get {}.", Vec::from_iter(yields.iter().map(words)).join(", "));
        if bonus_percent > 0 {
            line += &format!(" Your augmentations added {bonus_percent}%.");
        }
        cx.note(ChatKind::System, &line);
    }
    cx.out.emit(Event::Salvaged { skill, yields });
    cx.signal(Signal::Salvaged);
}
