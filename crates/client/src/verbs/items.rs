//! The arguments of the verbs for trading, shopping and sorting.

use super::answers::{list, note};
use super::arguments::{Arguments, ParseError};
use super::lookup::Prefer;
use super::readers::{Parsed, item};
use crate::command::Command;
use crate::event::Item;
use crate::features::items::sorting::SortOrder;
use crate::objects::Object;
use arwic_wire::ObjectId;

/// Of several namesakes it takes one that is not on offer yet.
pub(super) fn offer(arguments: &mut Arguments<'_>) -> Parsed {
    let view = arguments.session.view();
    let free = |name: &str| {
        let namesakes = view.inventory().filter(|it| it.is_called(name) && !view.is_on_offer(it.id));
        namesakes.min_by_key(|it| (it.wielder().is_some(), it.id)).map(|it| it.id)
    };
    let item = arguments.try_named(free).map_or_else(|| item(arguments), Ok)?;
    Ok(Command::Offer { item, amount: arguments.amount()? })
}

/// With no revision, it accepts the offers as they are now.
pub(super) fn accept_trade(arguments: &mut Arguments<'_>) -> Parsed {
    let current = arguments.session.trade().map_or(0, |trade| trade.revision);
    Ok(Command::AcceptTrade {
        revision: arguments.optional(|a| a.number("The revision"))?.unwrap_or(current),
    })
}

pub(super) fn offers(arguments: &mut Arguments<'_>) -> Parsed {
    let Some(trade) = arguments.session.trade().map(|trade| trade.report()) else {
        return note("No trade is open.".into());
    };
    let side = |name: &str, items: &[Item], accepted: bool| {
        let entry = |item: &Item| {
            let name = item.full_name.as_deref().or(item.name.as_deref()).unwrap_or("…");
            item.stack.filter(|size| *size > 1).map_or(name.into(), |size| format!("{name} ×{size}"))
        };
        list(&format!("{name}{}", if accepted { " (accepted)" } else { "" }), items.iter().map(entry))
    };
    let mine = side("You", &trade.mine, trade.accepted);
    note(format!("{mine}\n{}", side(&trade.partner_name, &trade.theirs, trade.partner_accepted)))
}

/// A shop's list comes whole, so a name that it lacks is not waited for.
pub(super) fn ware(arguments: &mut Arguments<'_>) -> Result<ObjectId, ParseError> {
    arguments.session.features().vendors.require_shop().map_err(|it| ParseError::Usage(it.to_string()))?;
    arguments.object(Prefer::Wares).map_err(|error| match error {
        ParseError::NotFound(name) => ParseError::Usage(format!("This shop has nothing called \"{name}\".")),
        other => other,
    })
}

pub(super) fn buy_many(arguments: &mut Arguments<'_>) -> Parsed {
    let mut items = Vec::new();
    while items.is_empty() || !arguments.is_empty() {
        let id = ware(arguments)?;
        items.push((id, arguments.try_named(|word| word.parse().ok()).unwrap_or(1)));
    }
    Ok(Command::BuyMany { items })
}

/// A name stands for all that the player's packs hold of that name. What is worn must be given by its id.
pub(super) fn sell_many(arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let namesakes = |name: &str| {
        let is_meant = |it: &&Object| it.is_called(name) && it.wielder().is_none();
        Some(Vec::from_iter(session.inventory().filter(is_meant).map(|it| it.id)))
            .filter(|ids| !ids.is_empty())
    };
    let mut items = Vec::new();
    while items.is_empty() || !arguments.is_empty() {
        if let Some(ids) = arguments.try_named(namesakes) {
            items.extend(ids);
        } else if let Some(worn) =
            arguments.try_named(|name| session.equipment().find(|it| it.is_called(name)))
        {
            return Err(ParseError::Usage(format!("Put the {} away first.", worn.name())));
        } else {
            items.push(item(arguments)?);
        }
    }
    Ok(Command::SellMany { items })
}

pub(super) fn sort(arguments: &mut Arguments<'_>) -> Parsed {
    let order = arguments.optional(|a| a.choice("The order", SortOrder::ALL))?.unwrap_or_default();
    Ok(Command::Sort { order, pack: arguments.optional(item)? })
}
