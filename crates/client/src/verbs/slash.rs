//! The chat box's own commands: the retail client's, by its names, and the questions that bots can ask.

use super::answers::{self, list, note};
use super::arguments::{Arguments, ParseError};
use super::people;
use super::prefix::is_chat_command;
use super::readers::Parsed;
use super::subcommands;
use super::table::Verb;
use crate::chat_log::Channel;
use crate::command::Command;
use crate::features::chat::poses;
use crate::features::chat::squelch::{KINDS, Squelch};
use crate::features::recall::Destination;
use crate::features::social::allegiance_management::AllegianceCommand;
use crate::names::same_words;
use arwic_protocol::ChatType;

/// One command. Help shows it by its first name.
pub(super) struct SlashCommand {
    pub(super) names: &'static [&'static str],
    /// Its arguments. A command with several forms has one on each line.
    pub(super) usage: &'static str,
    pub(super) about: &'static str,
    /// Only the retail client's commands work after `@` too. A server may have its own of the other names.
    pub(super) is_retail: bool,
    read: fn(&mut Arguments<'_>) -> Parsed,
}

/// Commands that help lists together.
pub(super) struct Topic {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) commands: &'static [SlashCommand],
}

const fn command(
    names: &'static [&'static str],
    usage: &'static str,
    about: &'static str,
    read: fn(&mut Arguments<'_>) -> Parsed,
) -> SlashCommand {
    SlashCommand { names, usage, about, is_retail: true, read }
}

/// One of the questions that bots can ask.
const fn query(
    names: &'static [&'static str],
    usage: &'static str,
    about: &'static str,
    read: fn(&mut Arguments<'_>) -> Parsed,
) -> SlashCommand {
    SlashCommand { is_retail: false, ..command(names, usage, about, read) }
}

pub(super) const TOPICS: &[Topic] = &[
    Topic { name: "chatting", about: "tells, poses, friends and squelches", commands: CHATTING },
    Topic { name: "channels", about: "speaking to a group", commands: CHANNELS },
    Topic { name: "travel", about: "recalls", commands: TRAVEL },
    Topic { name: "death", about: "corpses, and who may loot them", commands: DEATH },
    Topic { name: "allegiances", about: "an allegiance and a house", commands: ALLEGIANCES },
    Topic { name: "self", about: "you and your surroundings", commands: SELF },
];

/// The retail client's commands that this one lacks.
pub(super) const MISSING: &[&str] = &[
    "clear",
    "clist",
    "day",
    "endurance",
    "framerate",
    "index",
    "loadautoui",
    "loadfile",
    "loadui",
    "lockui",
    "log",
    "render",
    "saveautoui",
    "saveui",
    "speaker",
    "title",
];

const CHATTING: &[SlashCommand] = &[
    command(&["say", "s"], "TEXT", "Speak to those nearby. *wave* in it is a pose", |a| {
        Ok(speech(&a.text("The text")?))
    }),
    command(
        &["tell", "t", "w", "whisper", "send"],
        "NAME, TEXT",
        "Speak to a player anywhere, to someone in sight, or to \"selected\"",
        subcommands::tell,
    ),
    command(&["reply", "r", "rp"], "TEXT", "Answer the last tell", |a| as_verb("reply", a)),
    command(&["retell", "rt"], "TEXT", "Speak again to whom you told last", subcommands::retell),
    command(&["emote", "e", "em", "me"], "TEXT", "Act something out", |a| as_verb("emote", a)),
    // `/trade` speaks on the channel of that name.
    query(&["trade_with"], "PLAYER", "Open a secure trade", |a| as_verb("trade", a)),
    command(&["emotes"], "", "List the poses", |_| {
        note(list("Type one between stars, as *wave*", poses::names()))
    }),
    command(&["afk"], "[on|off]\nmsg [TEXT]", "Be away, or set what a tell is then told", subcommands::away),
    command(&["friends"], "[online]\nadd NAME\nremove NAME|-all", "List or change your friends", |a| {
        if a.flag("add") {
            as_verb("friend", a)
        } else if a.flag("remove") {
            subcommands::remove_friend(a)
        } else {
            note(answers::friends(a.session, a.flag("online")))
        }
    }),
    command(&["friends_add"], "NAME", "Add a friend", |a| as_verb("friend", a)),
    command(&["friends_remove"], "NAME|-all", "Remove a friend, or all", subcommands::remove_friend),
    command(&["squelch"], SQUELCH_USAGE, "Stop hearing someone. Alone, it lists", |a| {
        subcommands::squelch(a, true)
    }),
    command(&["unsquelch"], SQUELCH_USAGE, "Hear someone again", |a| subcommands::squelch(a, false)),
    command(&["filter"], "[-KIND]", "Stop hearing a kind of message", |a| subcommands::filter(a, true)),
    command(&["unfilter"], "[-KIND]", "Hear a kind of message again", |a| subcommands::filter(a, false)),
    command(&["messagetypes", "message_types", "msgtypes", "msg_types"], "", "List those kinds", |_| {
        note(list("Kinds of message", KINDS.iter().map(|(name, _)| *name)))
    }),
    command(&["chat"], "on|off", "Hear speech, or not", |a| {
        Ok(Command::Squelch { what: Squelch::Everyone { kind: ChatType::SPEECH }, on: !a.switch()? })
    }),
    command(&["notell"], "on|off", "Refuse tells, or not", |a| {
        Ok(Command::Squelch { what: Squelch::Everyone { kind: ChatType::TELL }, on: a.switch()? })
    }),
];
const SQUELCH_USAGE: &str = "[-account] [-KIND] NAME|-reply";

const CHANNELS: &[SlashCommand] = &[
    command(
        &["f", "fellowship", "fellows", "fellow", "g", "group", "party"],
        "TEXT",
        "Your fellowship",
        |a| broadcast(Channel::Fellowship, a),
    ),
    command(&["a", "guild", "gu"], "TEXT", "Your allegiance", |a| broadcast(Channel::Allegiance, a)),
    command(&["m", "monarch"], "TEXT", "Your monarch", |a| broadcast(Channel::Monarch, a)),
    command(&["p", "patron"], "TEXT", "Your patron", |a| broadcast(Channel::Patron, a)),
    command(&["v", "vassals", "vassal"], "TEXT", "Your vassals", |a| broadcast(Channel::Vassals, a)),
    command(&["c", "covassals", "co-vassals", "covassal"], "TEXT", "Your patron and co-vassals", |a| {
        broadcast(Channel::Covassals, a)
    }),
    command(&["mr"], "TEXT", "Answer who last used /m to you", |a| reply_on(Channel::Monarch, a)),
    command(&["pr"], "TEXT", "Answer who last used /p to you", |a| reply_on(Channel::Patron, a)),
    command(&["cg", "general"], "TEXT", "General", |a| broadcast(Channel::General, a)),
    command(&["ct", "trade"], "TEXT", "Trade", |a| broadcast(Channel::Trade, a)),
    command(&["clfg", "lfg"], "TEXT", "Looking for a group", |a| broadcast(Channel::Lfg, a)),
    command(&["crp", "roleplay"], "TEXT", "Roleplay", |a| broadcast(Channel::Roleplay, a)),
    command(&["soc", "society"], "TEXT", "Your society", |a| broadcast(Channel::Society, a)),
    command(&["o", "olthoi"], "TEXT", "The Olthoi", |a| broadcast(Channel::Olthoi, a)),
    command(&["join"], "CHANNEL", "Listen to a channel", |a| subcommands::listen(a, true)),
    command(&["leave"], "[CHANNEL]", "Stop listening to it. Alone, leave the fellowship", |a| {
        if a.is_empty() { as_verb("leave", a) } else { subcommands::listen(a, false) }
    }),
];

const TRAVEL: &[SlashCommand] = &[
    command(&["lifestone", "ls", "lif"], "", "To your lifestone", |_| Ok(Command::Recall)),
    command(&["marketplace", "mp", "mar"], "", "To the marketplace", |_| {
        Ok(Command::RecallTo(Destination::Marketplace))
    }),
    command(&["hr", "hor"], "", "To your house", |_| Ok(Command::RecallTo(Destination::House))),
    command(&["hom", "hoa"], "", "To your monarch's mansion", |_| {
        Ok(Command::RecallTo(Destination::Mansion))
    }),
    command(&["ah", "alh"], "", "To your allegiance's hometown", |_| {
        Ok(Command::RecallTo(Destination::Hometown))
    }),
    command(&["pkarena", "pka"], "", "To the PK arena", |_| Ok(Command::RecallTo(Destination::PkArena))),
    command(&["pklarena", "pla"], "", "To the PK Lite arena", |_| {
        Ok(Command::RecallTo(Destination::PkLiteArena))
    }),
];

const DEATH: &[SlashCommand] = &[
    command(&["die"], "", "Kill your character, once you confirm it", |_| Ok(Command::Die)),
    command(&["corpse", "cor"], "", "Where you last died", answers::corpse),
    command(&["permit"], "add|remove NAME", "Let a player loot your corpse", subcommands::permit),
    command(
        &["consent"],
        "on|off|who|clear\nremove NAME",
        "The permits that others give you",
        subcommands::consent,
    ),
    command(&["pklite", "pkl"], "", "Become a PK Lite player", |_| Ok(Command::EnterPkLite)),
];

const ALLEGIANCES: &[SlashCommand] = &[
    command(
        &["allegiance", "all"],
        "info NAME\nhometown\nbroadcast TEXT\nmotd [set TEXT|clear]\nname [set NAME|clear]\n\
         officer [add LEVEL NAME|remove NAME|clear]\ntitle [set LEVEL TITLE|clear]\nboot [-account] NAME\n\
         ban add NAME|remove NAME|list\nchat on|off|gag NAME|ungag NAME\nchat kick NAME[, REASON]\n\
         lock [on|off|toggle]\nlock bypass [NAME|clear]\nhouse [guest|storage open|close]",
        "Run your allegiance. /a speaks to it",
        subcommands::allegiance,
    ),
    command(&["motd"], "[set TEXT|clear]", "Its message of the day", subcommands::motd),
    command(&["ab"], "TEXT", "Broadcast to all of it", |a| {
        Ok(Command::Allegiance(AllegianceCommand::Broadcast { text: a.text("The text")? }))
    }),
    command(
        &["house", "hou"],
        "info\nbuy|rent [ITEM...]\nrefresh\nrecall|mansion_recall\nopen|close\nguest add NAME|remove NAME|remove_all|list\n\
         storage add|remove NAME|-all\nguest|storage add_allegiance|remove_allegiance\nboot NAME|-all\n\
         hooks on|off\navailable KIND\nabandon",
        "Run your house. To buy or pay rent, use its crystal first",
        subcommands::house,
    ),
    command(&["hslist"], "cottage|villa|mansion|apartment", "Houses for sale", subcommands::houses_for_sale),
    query(&["housing"], "", "What is known of your house", |a| {
        answers::note(a.session.housing().describe_house())
    }),
];

const SELF: &[SlashCommand] = &[
    command(&["loc"], "", "Your exact position", answers::location),
    command(&["age"], "", "How long you have played", |_| Ok(Command::QueryAge)),
    command(&["birth"], "", "When your character was made", |_| Ok(Command::QueryBirth)),
    query(&["where"], "[OBJECT]", "Your coordinates, or an object's", answers::whereabouts),
    query(&["status"], "", "Your level, vitals and coins", answers::status),
    query(&["stats"], "", "Your attributes and skills", answers::stats),
    query(&["spells"], "", "The spells that you know", answers::spells),
    query(&["enchantments"], "", "The spells in effect", answers::enchantments),
    query(&["spell_bars"], "", "The spells on each bar", answers::spell_bars),
    query(&["components"], "", "Your spell components", answers::components),
    command(&["fillcomps"], "", "Buy the components that you want from the open shop", |_| {
        Ok(Command::BuyComponents)
    }),
    query(&["inventory"], "", "What you carry", answers::inventory),
    query(&["marks"], "", "Where your fellows and your last corpse are", answers::marks),
    query(&["container"], "", "What the open chest or corpse holds", answers::container),
    query(&["offers"], "", "What is in the open trade", super::items::offers),
    query(&["objects"], "", "What is nearest", answers::objects),
    query(
        &["chess"],
        "join BOARD\nmove FROM TO\npass\nstalemate on|off\nresign",
        "Play chess",
        super::chess::command,
    ),
    query(&["chess_game"], "", "Where your game of chess stands", super::chess::game),
    query(&["social"], "", "Your friends, fellows and allegiance", answers::social),
    query(&["heritages"], "", "The heritages and professions of a new character", answers::heritages),
    query(&["charter"], "", "How your allegiance is run, as last reviewed", people::charter),
    query(&["squelches"], "", "What you have squelched", people::squelches),
    query(&["titles"], "", "The titles that you have earned", people::titles),
    query(&["contracts"], "", "The contracts that you hold", people::contracts),
    query(&["options"], "", "The options that the server keeps", people::options),
    query(&["ping"], "", "How long the server takes to answer", |_| Ok(Command::Ping)),
    query(&["characters"], "", "This account's characters", answers::characters),
    command(&["version"], "", "This program's version", |_| {
        note(format!("Arwic {}.", env!("CARGO_PKG_VERSION")))
    }),
];

impl SlashCommand {
    /// As loose as [`Channel::named`], or else a mistyped `//allegiance info` would go out on the channel.
    pub(super) fn named(word: &str) -> Option<&'static Self> {
        let mut all = TOPICS.iter().flat_map(|topic| topic.commands);
        all.find(|command| command.names.iter().any(|name| same_words(name, word)))
    }

    pub(super) fn read(&self, mut arguments: Arguments<'_>) -> Parsed {
        let command = (self.read)(&mut arguments).and_then(|command| arguments.finish().map(|()| command));
        let name = self.names[0];
        command.map_err(|error| match error {
            ParseError::Usage(what) if self.usage.contains('\n') => {
                ParseError::Usage(format!("{what} See /help {name}."))
            }
            ParseError::Usage(what) => {
                ParseError::Usage(format!("{what} Usage: /{name} {}", self.usage).trim_end().to_owned())
            }
            other => other,
        })
    }
}

/// Words said aloud, with the pose that they may name. Taking the pose out never makes a server's command of the rest.
pub(super) fn speech(line: &str) -> Command {
    match poses::split_off(line).filter(|(_, rest)| !is_chat_command(rest)) {
        Some((name, rest)) => {
            Command::Pose { name: name.into(), speech: Some(rest).filter(|it| !it.is_empty()) }
        }
        None => Command::Say { text: line.into() },
    }
}

fn as_verb(name: &str, arguments: &mut Arguments<'_>) -> Parsed {
    Verb::named(name).ok_or_else(|| ParseError::UnknownVerb(name.into()))?.build(arguments)
}

fn broadcast(channel: Channel, arguments: &mut Arguments<'_>) -> Parsed {
    Ok(Command::Broadcast { channel, text: arguments.text("The text")? })
}

/// A tell to the last other player who spoke on a channel.
fn reply_on(channel: Channel, arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let lines = session.chat().rev().filter(|line| line.channel == Some(channel));
    let speaker = lines.filter_map(|line| line.from.clone()).find(|name| *name != session.player().name);
    let name =
        speaker.ok_or_else(|| ParseError::Usage("Nobody has spoken to you on that channel.".into()))?;
    Ok(Command::Tell { name, text: arguments.text("The text")? })
}
