//! Reading the arguments that several verbs share, and those that take more than a line to read.

use super::arguments::{Arguments, ParseError};
use super::lookup::{self, Prefer};
use crate::command::{Command, DropTarget};
use crate::features::login::{Wanted, namesake};
use crate::movement::{Goal, Keys, MoveCommand};
use crate::names::{as_id, same_name, same_words};
use crate::player::Stat;
use arwic_protocol::{AttackHeight, EquipMask, Skill};
use arwic_wire::{CellId, Frame, Motion, ObjectId, Position};
use glam::Vec3;

pub(super) type Parsed<T = Command> = Result<T, ParseError>;

const GESTURES: &[(&str, Motion)] = &[
    ("dance", Motion::DRUDGE_DANCE),
    ("wave", Motion::WAVE),
    ("cheer", Motion::CHEER),
    ("laugh", Motion::LAUGH),
];

pub(super) fn object(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    arguments.object(Prefer::World)
}

pub(super) fn item(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    arguments.object(Prefer::Carried)
}

/// Someone of a list, who need not be in sight.
pub(super) fn listed<'a>(
    arguments: &mut Arguments<'_>,
    people: impl Iterator<Item = (ObjectId, &'a str)> + Clone,
) -> Parsed<ObjectId> {
    let session = arguments.session;
    arguments.named("A name", |name| {
        people
            .clone()
            .find(|(_, other)| same_name(other, name))
            .map(|(id, _)| id)
            .or_else(|| lookup::find(session, name, Prefer::World))
    })
}

pub(super) fn living_character(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    character(arguments, Wanted::Living)
}

pub(super) fn deleted_character(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    character(arguments, Wanted::Deleted)
}

fn character(arguments: &mut Arguments<'_>, wanted: Wanted) -> Parsed<ObjectId> {
    let name = arguments.name()?;
    let found = namesake(arguments.session.characters(), &name, wanted);
    let unknown = || ParseError::Usage(format!("This account has no character \"{name}\"."));
    found.map(|character| character.id).or_else(|| as_id(&name)).ok_or_else(unknown)
}

pub(super) fn gesture(name: &str) -> Option<Motion> {
    GESTURES.iter().find(|(other, _)| same_words(other, name)).map(|(_, motion)| *motion)
}

pub(super) fn spell(arguments: &mut Arguments<'_>) -> Parsed<u32> {
    let spells = arguments.session.spells();
    let known = |name: &str| spells.iter().find(|spell| same_name(&spell.name, name)).map(|spell| spell.id);
    let found = arguments.try_named(|name| known(name).or_else(|| name.parse().ok()));
    found.ok_or_else(|| ParseError::Usage("Name a spell that you know, or give its number.".into()))
}

pub(super) fn skill(arguments: &mut Arguments<'_>) -> Parsed<Skill> {
    match arguments.try_named(Stat::named) {
        Some(Stat::Skill(skill)) => Ok(skill),
        _ => Err(ParseError::Usage("Name a skill.".into())),
    }
}

pub(super) fn wield(arguments: &mut Arguments<'_>) -> Parsed {
    let item = item(arguments)?;
    let named = |name: &str| EquipMask::all().iter_names().find(|(other, _)| same_words(other, name));
    let slot = arguments.try_named(named).map(|(_, slot)| slot);
    match arguments.amount() {
        Ok(amount) => Ok(amount.map_or(Command::Wield { item, slot }, |amount| Command::WieldPart {
            item,
            slot,
            amount,
        })),
        Err(_) if slot.is_none() => Err(ParseError::Usage(
            "That is neither an amount nor an equipment slot, such as shield or held.".into(),
        )),
        Err(error) => Err(error),
    }
}

/// An attack's height and power. What is left out is as the player has set it.
pub(super) fn aim(arguments: &mut Arguments<'_>) -> Parsed<(AttackHeight, f32)> {
    let player = arguments.session.player();
    let height = arguments.try_choice(&[AttackHeight::HIGH, AttackHeight::MEDIUM, AttackHeight::LOW]);
    let power = arguments.optional(|a| a.real("The power"))?;
    Ok((height.unwrap_or(player.attack_height()), power.unwrap_or(player.attack_power())))
}

pub(super) fn hold(arguments: &mut Arguments<'_>) -> Parsed {
    let mut keys = Keys::default();
    loop {
        let word = arguments.word("A key")?;
        let key = match word.to_ascii_lowercase().replace('_', "-").as_str() {
            "forward" => &mut keys.forward,
            "backward" => &mut keys.backward,
            "left" => &mut keys.left,
            "right" => &mut keys.right,
            "turn-left" => &mut keys.turn_left,
            "turn-right" => &mut keys.turn_right,
            "walk" => &mut keys.walk,
            _ => {
                let known = "forward, backward, left, right, turn-left and turn-right";
                return Err(ParseError::Usage(format!("\"{word}\" is not one of the keys {known}.")));
            }
        };
        *key = true;
        if arguments.is_empty() {
            return Ok(Command::Move(MoveCommand::Hold(keys)));
        }
    }
}

pub(super) fn goto(arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let goal = if let Some(x) =
        arguments.try_named(|word| word.parse::<f32>().ok().filter(|_| as_id(word).is_none()))
    {
        session
            .goal_at(x, arguments.real("Y")?)
            .ok_or_else(|| ParseError::Usage("That is nowhere.".into()))?
    } else {
        let id = arguments.named("A place", |name| lookup::find(session, name, Prefer::World))?;
        match arguments.optional(|a| Ok(Vec3::new(a.real("X")?, a.real("Y")?, a.real("Z")?)))? {
            Some(origin) => Goal::Point(Position { cell: CellId(id.0), frame: Frame::facing(origin, 0.0) }),
            None if session.objects().get(id).is_none() => return Err(ParseError::NotFound(id.to_string())),
            None => Goal::Object(id),
        }
    };
    Ok(Command::Move(MoveCommand::Goto(goal)))
}

/// With one name, or the same name twice, it finds the other carried stack of that kind.
pub(super) fn merge(arguments: &mut Arguments<'_>) -> Parsed {
    let (session, from) = (arguments.session, item(arguments)?);
    let named = if arguments.is_empty() { from } else { item(arguments).unwrap_or(from) };
    let twin = || session.inventory().map(|item| item.id).find(|other| session.can_merge(from, *other));
    let into = if named == from { twin() } else { Some(named) };
    let into = into.ok_or_else(|| ParseError::Usage("You carry no other stack of that with room.".into()))?;
    Ok(Command::Merge { from, into, amount: arguments.amount()? })
}

pub(super) fn drag(arguments: &mut Arguments<'_>) -> Parsed {
    let item = arguments.object(Prefer::Loot)?;
    let places = [
        ("inventory", DropTarget::Inventory(0)),
        ("external", DropTarget::External(0)),
        ("equipment", DropTarget::Equipment(None)),
        ("ground", DropTarget::Ground),
        ("trade", DropTarget::Trade),
    ];
    let onto = match places.into_iter().find(|(word, _)| arguments.flag(word)) {
        Some((_, place)) => place,
        None => DropTarget::Object(object(arguments)?),
    };
    Ok(Command::Drag { item, amount: arguments.amount()?, onto })
}

/// An object, or else a ware of the open shop.
pub(super) fn object_or_ware(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    let session = arguments.session;
    let find = |name: &str| {
        let is_known = |id: &ObjectId| session.objects().get(*id).is_some();
        session.find(name).filter(is_known).or_else(|| super::lookup::by_name(session, name, Prefer::Wares))
    };
    arguments.try_named(find).map_or_else(|| object(arguments), Ok)
}
