//! What a click, a double click, a drag and a shortcut mean. Panels, bots and plugins share these rules.

use super::chess::commands::ChessCommand;
use super::items::containers::Containers;
use super::items::placing::{can_merge, check_placing, movable, part_of};
use super::items::trade::Trading;
use super::items::vendors::Vendors;
use super::selection::Selection;
use super::using::{UseMeaning, meaning_of_use};
use crate::command::{Command, DropTarget};
use crate::failure::Failure;
use crate::objects::Kind;
use crate::player::{Player, PlayerOption};
use crate::view::View;
use arwic_protocol::CombatMode;
use arwic_protocol::ItemType;
use arwic_wire::ObjectId;

/// What is on a slot of the shortcut bar just now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortcut {
    /// An item to use.
    Item(ObjectId),
    /// A spell to cast, by number.
    Spell(u32),
}

/// In magic mode the spell at that place on the spell bar, if there is one. Otherwise the slot's item.
pub(crate) fn shortcut(player: &Player, slot: u32) -> Option<Shortcut> {
    match player.spell_bar().get(slot as usize).filter(|_| player.combat_mode() == CombatMode::MAGIC) {
        Some(&spell) => Some(Shortcut::Spell(spell)),
        None => player.shortcut(slot).map(Shortcut::Item),
    }
}

pub(crate) fn use_shortcut(view: View<'_>, slot: u32) -> Result<Command, Failure> {
    match shortcut(view.player, slot) {
        Some(Shortcut::Spell(spell)) => Ok(Command::Cast { spell, target: None }),
        Some(Shortcut::Item(object)) if view.objects.get(object).is_some() => Ok(Command::Use { object }),
        Some(Shortcut::Item(_)) | None => Err(Failure::Invalid(format!("Shortcut {slot} is empty."))),
    }
}

pub(crate) fn click(selection: &Selection, object: ObjectId) -> Command {
    match selection.targeting() {
        Some(source) => Command::UseWith { source, target: object },
        None => Command::Select { object: Some(object) },
    }
}

pub(crate) fn double_click(view: View<'_>, id: ObjectId) -> Result<Command, Failure> {
    let player = view.player;
    Ok(match view.known(id)?.kind() {
        Kind::Creature if matches!(player.combat_mode(), CombatMode::MELEE | CombatMode::MISSILE) => {
            Command::Attack { target: id, height: player.attack_height(), power: player.attack_power() }
        }
        Kind::Pack if !view.carries(id) => Command::Take { item: id, amount: None },
        _ => Command::Use { object: id },
    })
}

/// The other command that using an object stands for. None if it is a use in its own right.
pub(crate) fn use_object(
    view: View<'_>,
    containers: &Containers,
    id: ObjectId,
) -> Result<Option<Command>, Failure> {
    if view.known(id)?.weenie.item_type.contains(ItemType::GAMEBOARD) {
        return Ok(Some(Command::Chess(ChessCommand::Join { board: id })));
    }
    Ok(match meaning_of_use(view, containers, id)? {
        UseMeaning::Close => Some(Command::Close),
        UseMeaning::Show => Some(Command::Show { container: id }),
        UseMeaning::Take => Some(Command::Take { item: id, amount: None }),
        UseMeaning::Wield => Some(Command::Wield { item: id, slot: None }),
        UseMeaning::Unwield => Some(Command::Unwield { item: id }),
        UseMeaning::Open | UseMeaning::ChooseTarget | UseMeaning::Activate | UseMeaning::Salvage => None,
    })
}

pub(crate) fn drag(
    view: View<'_>,
    containers: &Containers,
    vendors: &Vendors,
    trading: &Trading,
    item: ObjectId,
    amount: Option<u32>,
    onto: DropTarget,
) -> Result<Command, Failure> {
    let dragged = view.known(item)?;
    let player = view.player.id;
    let is_pack = dragged.is_container();
    let into = |container, placement| Command::MoveItem { item, container, placement, amount };
    let wield = |slot| {
        let part = part_of(dragged, amount)?;
        Ok(part.map_or(Command::Wield { item, slot }, |amount| Command::WieldPart { item, slot, amount }))
    };
    let offer = || trading.offerable(view, item).map(|_| Command::Offer { item, amount });
    let command = match onto {
        DropTarget::Inventory(slot) => into(if is_pack { player } else { containers.open_bag(view) }, slot),
        DropTarget::External(slot) => into(containers.shown(view)?, slot),
        DropTarget::Equipment(slot) => wield(slot)?,
        DropTarget::Shortcut(slot) => Command::SetShortcut { slot, item: Some(item) },
        DropTarget::Ground => Command::Drop { item, amount },
        DropTarget::Trade => offer()?,
        // A gift cannot be taken back, so a drop on the partner is an offer.
        DropTarget::Object(id) if trading.window().is_some_and(|trade| trade.partner == id) => offer()?,
        DropTarget::Object(id) if id == player => into(id, 0),
        DropTarget::Object(id) if can_merge(view, item, id) => {
            Command::Merge { from: item, into: id, amount }
        }
        DropTarget::Object(id) if vendors.shop().is_some_and(|shop| shop.id == id) => {
            part_of(dragged, amount)?
                .map_or(Command::Sell { item }, |amount| Command::SellPart { item, amount })
        }
        DropTarget::Object(id) => {
            let target = view.known(id)?;
            let is_in_world = target.position().is_some();
            if target.kind() == Kind::Player && view.player.option(PlayerOption::DragOpensTrade) {
                Command::OfferTo { partner: id, item, amount }
            } else if target.is_creature() {
                Command::Give { item, to: id, amount }
            } else if is_in_world && dragged.needs_target() && containers.open_root() != Some(id) {
                Command::UseWith { source: item, target: id }
            } else if target.is_container() && (!is_pack || is_in_world) {
                into(id, 0)
            } else if let Some((container, slot)) = view.objects.slot_of(id) {
                into(container, slot)
            } else if target.wielder() == Some(player) {
                wield(None)?
            } else {
                Command::Drop { item, amount }
            }
        }
    };
    if let Command::MoveItem { container, .. } = command {
        check_placing(view, containers, movable(view, containers, item)?, container)?;
    }
    Ok(command)
}
