//! The words for every [`Command`]. Bot lines, slash commands and plugin functions are this one table.

use crate::arguments::{Arguments, ParseError, Prefer, as_id, same_name, same_words};
use crate::{
    Channel, Command, DropTarget, Goal, Keys, MoveCommand, NewCharacter, PlayerOption, Session, Stat,
};
use arwic_protocol::{AttackHeight, CombatMode, EquipMask, Skill};
use arwic_wire::{CellId, Frame, Motion, ObjectId, Position};
use glam::Vec3;

type Parsed<T = Command> = Result<T, ParseError>;

/// One word that makes a [`Command`].
#[derive(Debug)]
pub struct Verb {
    /// The word.
    pub name: &'static str,
    /// Its arguments, as help shows them.
    pub usage: &'static str,
    /// What it does.
    pub about: &'static str,
    build: fn(&mut Arguments<'_>) -> Parsed,
}

const fn verb(
    name: &'static str,
    usage: &'static str,
    about: &'static str,
    build: fn(&mut Arguments<'_>) -> Parsed,
) -> Verb {
    Verb { name, usage, about, build }
}

/// The retail client's short forms.
const ALIASES: &[(&str, &str)] = &[
    ("s", "say"),
    ("t", "tell"),
    ("r", "reply"),
    ("e", "emote"),
    ("em", "emote"),
    ("me", "emote"),
    ("ls", "recall"),
    ("lifestone", "recall"),
    ("pick_up", "take"),
    ("examine", "appraise"),
];

const GESTURES: &[(&str, Motion)] = &[
    ("dance", Motion::DRUDGE_DANCE),
    ("wave", Motion::WAVE),
    ("cheer", Motion::CHEER),
    ("laugh", Motion::LAUGH),
];

impl Verb {
    /// Every verb, by subject.
    pub const ALL: &[Self] = &[
        verb("enter", "CHARACTER", "Enter the world", |a| {
            Ok(Command::EnterWorld { character: character(a)? })
        }),
        verb("create", "NAME", "Make a character", |a| {
            Ok(Command::CreateCharacter(Box::new(NewCharacter::named(a.name()?))))
        }),
        verb("delete", "CHARACTER", "Mark a character for deletion", |a| {
            Ok(Command::DeleteCharacter { character: character(a)? })
        }),
        verb("restore", "CHARACTER", "Take back a deletion", |a| {
            Ok(Command::RestoreCharacter { character: character(a)? })
        }),
        verb("log_off", "", "Leave for the character list", |_| Ok(Command::LogOff)),
        verb("hold", "KEY... [walk]", "Hold movement keys", hold),
        verb("release", "", "Let go of all keys", |_| Ok(Command::Move(MoveCommand::Hold(Keys::default())))),
        verb("jump", "[POWER]", "Jump, with a power from 0 to 1", |a| {
            Ok(Command::Move(MoveCommand::Jump { extent: a.optional(|a| a.real("The power"))? }))
        }),
        verb("charge", "", "Start to charge a jump", |_| Ok(Command::Move(MoveCommand::ChargeJump))),
        verb("face", "DEGREES", "Turn to a heading, clockwise from north", |a| {
            Ok(Command::Move(MoveCommand::Face { heading: a.real("The heading")? }))
        }),
        verb("goto", "OBJECT | X Y | CELL X Y Z", "Find a path and follow it", goto),
        verb("perform", "GESTURE", "Dance, wave, cheer or laugh", |a| {
            let unknown = || ParseError::Usage("The gestures are dance, wave, cheer and laugh.".into());
            Ok(Command::Move(MoveCommand::Perform(a.try_named(gesture).ok_or_else(unknown)?)))
        }),
        verb("select", "[OBJECT]", "Select an object, or nothing", |a| {
            Ok(Command::Select { object: a.optional(object)? })
        }),
        verb("click", "OBJECT", "Do what a click does", |a| Ok(Command::Click { object: object(a)? })),
        verb("double_click", "OBJECT", "Do what a double click does", |a| {
            Ok(Command::DoubleClick { object: a.object(Prefer::Loot)? })
        }),
        verb("use", "OBJECT", "Open, enter, eat, wield or pick up", |a| {
            Ok(Command::Use { object: object(a)? })
        }),
        verb("use_with", "ITEM TARGET", "Use an item on something", |a| {
            Ok(Command::UseWith { source: item(a)?, target: object(a)? })
        }),
        verb("appraise", "OBJECT", "Ask for an object's details", |a| {
            Ok(Command::Appraise { object: object(a)? })
        }),
        verb("close", "", "Close the open chest, corpse or shop", |_| Ok(Command::Close)),
        verb("show", "CONTAINER", "Look into a pack, yours or a nested one", |a| {
            Ok(Command::Show { container: a.object(Prefer::Loot)? })
        }),
        verb("take", "OBJECT [AMOUNT]", "Take from the open container or the ground", |a| {
            Ok(Command::Take { item: a.object(Prefer::Loot)?, amount: a.amount()? })
        }),
        verb("put", "ITEM [AMOUNT]", "Put into the open container", |a| {
            Ok(Command::Put { item: item(a)?, amount: a.amount()? })
        }),
        verb("drop", "ITEM [AMOUNT]", "Drop on the ground", |a| {
            Ok(Command::Drop { item: item(a)?, amount: a.amount()? })
        }),
        verb("move", "ITEM CONTAINER [SLOT] [AMOUNT]", "Move to a slot of a container", |a| {
            let (item, container) = (item(a)?, item(a)?);
            let placement = a.optional(|a| a.number("The slot"))?.unwrap_or(0);
            Ok(Command::MoveItem { item, container, placement, amount: a.amount()? })
        }),
        verb("split", "ITEM AMOUNT", "Split a stack where it is", |a| {
            let item = item(a)?;
            let container = a.session.objects.get(item).and_then(|item| item.container());
            let container = container.unwrap_or(a.session.player.id);
            Ok(Command::MoveItem { item, container, placement: 0, amount: Some(a.number("The amount")?) })
        }),
        verb("merge", "ITEM [INTO] [AMOUNT]", "Add a stack to another", merge),
        verb("give", "ITEM TO [AMOUNT]", "Hand over an item", |a| {
            Ok(Command::Give { item: item(a)?, to: object(a)?, amount: a.amount()? })
        }),
        verb("wield", "ITEM [SLOT]", "Wield or wear", |a| {
            Ok(Command::Wield { item: item(a)?, slot: a.optional(equipment_slot)? })
        }),
        verb("unwield", "ITEM", "Put a wielded item away", |a| {
            let session = a.session;
            let wielded = |name: &str| session.equipment().find(|item| same_name(item.name(), name));
            let item = a.try_named(wielded).map_or_else(|| item(a), |item| Ok(item.id))?;
            Ok(Command::Unwield { item })
        }),
        verb(
            "drag",
            "OBJECT ONTO [AMOUNT]",
            "Drag onto an object, or inventory, external, equipment or ground",
            drag,
        ),
        verb("buy", "WARE [AMOUNT]", "Buy from the open shop", |a| {
            Ok(Command::Buy { item: a.object(Prefer::Wares)?, amount: a.amount()?.unwrap_or(1) })
        }),
        verb("sell", "ITEM", "Sell to the open shop", |a| Ok(Command::Sell { item: item(a)? })),
        verb("say", "TEXT", "Speak to those nearby", |a| Ok(Command::Say { text: a.text("The text")? })),
        verb("tell", "NAME, TEXT", "Speak to one player anywhere", |a| {
            Ok(Command::Tell { name: a.addressee()?, text: a.text("The text")? })
        }),
        verb("tell_to", "OBJECT TEXT", "Speak to someone in sight", |a| {
            Ok(Command::TellTo { object: object(a)?, text: a.text("The text")? })
        }),
        verb("reply", "TEXT", "Answer the last tell", |a| {
            let nobody = || ParseError::Usage("No player has sent you a tell.".into());
            Ok(Command::Tell {
                name: a.session.chat.last_teller.clone().ok_or_else(nobody)?,
                text: a.text("The text")?,
            })
        }),
        verb("emote", "TEXT", "Act something out", |a| Ok(Command::Emote { text: a.text("The text")? })),
        verb("channel", "CHANNEL TEXT", "Speak on a channel", |a| {
            Ok(Command::Broadcast {
                channel: a.choice("The channel", Channel::ALL)?,
                text: a.text("The text")?,
            })
        }),
        verb("friend", "NAME", "Add a friend", |a| Ok(Command::AddFriend { name: a.name()? })),
        verb("unfriend", "NAME", "Remove a friend", |a| {
            let friends = &a.session.social.friends;
            Ok(Command::RemoveFriend {
                friend: listed(a, friends.iter().map(|friend| (friend.id, &*friend.name)))?,
            })
        }),
        verb("found", "[solo] NAME", "Found a fellowship; solo shares no experience", |a| {
            Ok(Command::CreateFellowship { share_experience: !a.flag("solo"), name: a.name()? })
        }),
        verb("recruit", "PLAYER", "Invite into the fellowship", |a| {
            Ok(Command::Recruit { player: object(a)? })
        }),
        verb("dismiss", "PLAYER", "Send out of the fellowship", |a| {
            let fellows = a.session.social.fellowship.iter().flat_map(|fellowship| &fellowship.members);
            Ok(Command::Dismiss { player: listed(a, fellows.map(|fellow| (fellow.id, &*fellow.name)))? })
        }),
        verb("leave", "", "Leave the fellowship", |_| Ok(Command::LeaveFellowship { disband: false })),
        verb("disband", "", "End the fellowship", |_| Ok(Command::LeaveFellowship { disband: true })),
        verb("swear", "PLAYER", "Offer allegiance", |a| Ok(Command::Swear { patron: object(a)? })),
        verb("break_with", "PLAYER", "Break with your patron or a vassal", |a| {
            let allegiance = &a.session.social.allegiance;
            let members = allegiance.patron.iter().chain(&allegiance.vassals);
            Ok(Command::BreakAllegiance {
                with: listed(a, members.map(|member| (member.id, &*member.name)))?,
            })
        }),
        verb("query_allegiance", "", "Ask for the allegiance's members", |_| Ok(Command::QueryAllegiance)),
        verb("accept", "", "Answer yes", |_| Ok(Command::Answer { accept: true })),
        verb("decline", "", "Answer no", |_| Ok(Command::Answer { accept: false })),
        verb("combat", "[peace|melee|missile|magic]", "Change stance", |a| {
            let modes = [CombatMode::MELEE, CombatMode::MISSILE, CombatMode::MAGIC];
            let mode = |a: &mut Arguments<'_>| {
                if a.flag("peace") {
                    Ok(CombatMode::NON_COMBAT)
                } else {
                    a.choice("A mode other than peace", &modes)
                }
            };
            Ok(Command::SetCombatMode { mode: a.optional(mode)? })
        }),
        verb("attack", "OBJECT [high|medium|low] [POWER]", "Attack, with a power from 0 to 1", |a| {
            let target = object(a)?;
            let height = a.try_choice(&[AttackHeight::HIGH, AttackHeight::MEDIUM, AttackHeight::LOW]);
            let power = a.optional(|a| a.real("The power"))?.unwrap_or(0.5);
            Ok(Command::Attack { target, height: height.unwrap_or(AttackHeight::MEDIUM), power })
        }),
        verb("cancel_attack", "", "Stop attacking", |_| Ok(Command::CancelAttack)),
        verb("cast", "SPELL [TARGET]", "Cast a spell, by name or number", |a| {
            Ok(Command::Cast { spell: spell(a)?, target: a.optional(object)? })
        }),
        verb("raise", "STAT [EXPERIENCE]", "Raise an attribute, vital or skill", |a| {
            let stat = a.try_named(Stat::named);
            let stat =
                stat.ok_or_else(|| ParseError::Usage("Name an attribute, a vital or a skill.".into()))?;
            Ok(Command::Raise { stat, experience: a.optional(|a| a.number("The experience"))? })
        }),
        verb("train", "SKILL [CREDITS]", "Train a skill", |a| {
            Ok(Command::Train { skill: skill(a)?, credits: a.optional(|a| a.number("The credits"))? })
        }),
        verb("option", "OPTION on|off", "Set an option that the server keeps", |a| {
            Ok(Command::SetOption { option: a.choice("The option", PlayerOption::ALL)?, on: a.switch()? })
        }),
        verb("recall", "", "Return to the lifestone", |_| Ok(Command::Recall)),
        verb("shortcut", "SLOT [ITEM]", "Fill or clear a slot of the shortcut bar", |a| {
            Ok(Command::SetShortcut { slot: a.number("The slot")?, item: a.optional(item)? })
        }),
        verb("use_shortcut", "SLOT", "Use a slot of the shortcut bar", |a| {
            Ok(Command::UseShortcut { slot: a.number("The slot")? })
        }),
        verb("favorite", "SPELL on|off", "Put a spell on the spell bar, or take it off", |a| {
            Ok(Command::SetFavoriteSpell { spell: spell(a)?, on: a.switch()? })
        }),
    ];

    /// The verb with that name or short form, in any case, with `-` or `_`.
    pub fn named(word: &str) -> Option<&'static Self> {
        let name = ALIASES.iter().find(|(short, _)| same_words(short, word)).map_or(word, |(_, name)| name);
        Self::ALL.iter().find(|verb| same_words(verb.name, name))
    }

    /// The command for these arguments, each of which is one whole name, number or text.
    pub fn call(&self, session: &Session, arguments: &[String]) -> Parsed {
        self.read(Arguments::of_list(session, arguments))
    }

    fn read(&self, mut arguments: Arguments<'_>) -> Parsed {
        let command = (self.build)(&mut arguments).and_then(|command| arguments.finish().map(|()| command));
        command.map_err(|error| match error {
            ParseError::Usage(what) => {
                ParseError::Usage(format!("{what} Usage: {} {}", self.name, self.usage).trim_end().to_owned())
            }
            other => other,
        })
    }
}

impl Session {
    /// The command that a line such as `take Healing Potion 2` means. Names are looked up now.
    pub fn parse(&self, line: &str) -> Parsed {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut arguments = Arguments::of_line(self, rest);
        if let Some(verb) = Verb::named(word) {
            verb.read(arguments)
        } else if let Some(channel) = Channel::named(word) {
            Ok(Command::Broadcast { channel, text: arguments.text("The text")? })
        } else if let Some(motion) = gesture(word) {
            arguments.finish().map(|()| Command::Move(MoveCommand::Perform(motion)))
        } else {
            Err(ParseError::UnknownVerb(word.to_owned()))
        }
    }
}

fn object(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    arguments.object(Prefer::World)
}

fn item(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    arguments.object(Prefer::Carried)
}

/// Someone of a list, who need not be in sight.
fn listed<'a>(
    arguments: &mut Arguments<'_>,
    people: impl Iterator<Item = (ObjectId, &'a str)> + Clone,
) -> Parsed<ObjectId> {
    let session = arguments.session;
    arguments.named("A name", |name| {
        people
            .clone()
            .find(|(_, other)| same_name(other, name))
            .map(|(id, _)| id)
            .or_else(|| session.find(name))
    })
}

fn character(arguments: &mut Arguments<'_>) -> Parsed<ObjectId> {
    let name = arguments.name()?;
    let found = arguments.session.characters().iter().find(|character| same_name(&character.name, &name));
    let unknown = || ParseError::Usage(format!("This account has no character \"{name}\"."));
    found.map(|character| character.id).or_else(|| as_id(&name)).ok_or_else(unknown)
}

fn gesture(name: &str) -> Option<Motion> {
    GESTURES.iter().find(|(other, _)| same_words(other, name)).map(|(_, motion)| *motion)
}

fn spell(arguments: &mut Arguments<'_>) -> Parsed<u32> {
    let spells = arguments.session.spells();
    let known = |name: &str| spells.iter().find(|spell| same_name(&spell.name, name)).map(|spell| spell.id);
    let found = arguments.try_named(|name| known(name).or_else(|| name.parse().ok()));
    found.ok_or_else(|| ParseError::Usage("Name a spell that you know, or give its number.".into()))
}

fn skill(arguments: &mut Arguments<'_>) -> Parsed<Skill> {
    match arguments.try_named(Stat::named) {
        Some(Stat::Skill(skill)) => Ok(skill),
        _ => Err(ParseError::Usage("Name a skill.".into())),
    }
}

fn equipment_slot(arguments: &mut Arguments<'_>) -> Parsed<EquipMask> {
    let named = |name: &str| EquipMask::all().iter_names().find(|(other, _)| same_words(other, name));
    let unknown = || ParseError::Usage("That is not an equipment slot, such as shield or held.".into());
    arguments.try_named(named).map(|(_, slot)| slot).ok_or_else(unknown)
}

fn hold(arguments: &mut Arguments<'_>) -> Parsed {
    let mut keys = Keys::default();
    loop {
        let word = arguments.word("A key")?;
        *match word.to_ascii_lowercase().replace('_', "-").as_str() {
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
        } = true;
        if arguments.is_empty() {
            return Ok(Command::Move(MoveCommand::Hold(keys)));
        }
    }
}

fn goto(arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let goal = if let Some(x) =
        arguments.try_named(|word| word.parse::<f32>().ok().filter(|_| as_id(word).is_none()))
    {
        session
            .goal_at(x, arguments.real("Y")?)
            .ok_or_else(|| ParseError::Usage("That is nowhere.".into()))?
    } else {
        let id = arguments.named("A place", |name| session.find(name))?;
        match arguments.optional(|a| Ok(Vec3::new(a.real("X")?, a.real("Y")?, a.real("Z")?)))? {
            Some(origin) => Goal::Point(Position { cell: CellId(id.0), frame: Frame::facing(origin, 0.0) }),
            None if session.objects.get(id).is_none() => return Err(ParseError::NotFound(id.to_string())),
            None => Goal::Object(id),
        }
    };
    Ok(Command::Move(MoveCommand::Goto(goal)))
}

/// With one name, or the same name twice, it finds the other carried stack of that kind.
fn merge(arguments: &mut Arguments<'_>) -> Parsed {
    let (session, from) = (arguments.session, item(arguments)?);
    let named = if arguments.is_empty() { from } else { item(arguments).unwrap_or(from) };
    let twin = || session.inventory().map(|item| item.id).find(|other| session.can_merge(from, *other));
    let into = if named == from { twin() } else { Some(named) };
    let into = into.ok_or_else(|| ParseError::Usage("You carry no other stack of that with room.".into()))?;
    Ok(Command::Merge { from, into, amount: arguments.amount()? })
}

fn drag(arguments: &mut Arguments<'_>) -> Parsed {
    let item = arguments.object(Prefer::Loot)?;
    let places = [
        ("inventory", DropTarget::Inventory(0)),
        ("external", DropTarget::External(0)),
        ("equipment", DropTarget::Equipment(None)),
        ("ground", DropTarget::Ground),
    ];
    let onto = match places.into_iter().find(|(word, _)| arguments.flag(word)) {
        Some((_, place)) => place,
        None => DropTarget::Object(object(arguments)?),
    };
    Ok(Command::Drag { item, amount: arguments.amount()?, onto })
}
