//! The commands that players type into chat, which begin with `@`.

use crate::api::operation::first_word;
use crate::prelude::*;
use crate::state::players::PlayerState;

const HELP: &str = "@tile says where you are, and @online how many are playing. Game masters have @tp X Y.";

/// The command in a line of chat, if it is one. `/tp` is accepted as well as `@tp`.
pub(super) fn strip_prefix(text: &str) -> Option<&str> {
    text.strip_prefix('@').or_else(|| text.strip_prefix('/').filter(|rest| rest.starts_with("tp ")))
}

pub(super) fn run(cx: &mut Context, who: ObjectId, command: &str) -> ActionResult {
    let (verb, arguments) = first_word(command);
    let answer = match verb.to_lowercase().as_str() {
        "tp" => return teleport(cx, who, arguments),
        "tile" => {
            let (x, y, z) = cx.world.ground().coordinates(cx.world.location(who)?.tile());
            format!("You are on tile {x},{y} at Z {z}.")
        }
        "online" => format!("{} in the world.", cx.players.count()),
        // Clients answer @help by themselves, and their players know ACE's word.
        "help" | "acehelp" => HELP.into(),
        _ => format!("Unknown command: {verb}"),
    };
    cx.outbox.system_chat(who, ChatType::HELP, answer);
    Ok(())
}

fn teleport(cx: &mut Context, who: ObjectId, arguments: &str) -> ActionResult {
    let character = cx.characters.get(who);
    let is_game_master =
        character.is_some_and(|character| cx.accounts.is_game_master(&character.account, &cx.options));
    require(is_game_master, "Only a game master may do that.")?;
    let numbers: Result<Vec<i32>, _> =
        arguments.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect();
    let Ok(&[x, y]) = numbers.as_deref() else {
        return Err("Write /tp X Y, with a tile of the map.".into());
    };
    let tile = Point::new(x, y);
    let map = cx.world.ground().map();
    require(map.contains(tile), format!("The map runs from 0,0 to {}.", map.bounds().max))?;
    require(cx.players.get(who)?.state() != PlayerState::Dead, WeenieError::DEAD)?;
    cx.events.raise(Event::Teleport { who, to: Location::on(tile, cx.world.location(who)?.heading) });
    Ok(())
}
