//! Reading the retail client's commands that have words of their own, such as `allegiance officer add 2 Ada`.

use super::arguments::{Arguments, ParseError};
use super::lookup::{self, Prefer};
use super::readers::{Parsed, listed};
use crate::command::Command;
use crate::features::chat::squelch::{KINDS, Squelch};
use crate::features::chat::tells::Addressee;
use crate::features::house::commands::HouseCommand;
use crate::features::permits::Consent;
use crate::features::recall::Destination;
use crate::features::social::allegiance_management::AllegianceCommand;
use crate::features::social::types::Allegiance;
use crate::names::{same_name, same_words};
use crate::objects::Kind;
use crate::player::PlayerOption;
use crate::session::Session;
use arwic_protocol::{ChatType, HouseType};

/// Reads what is left as typed words, so that a plugin may give them as one string or as several.
pub(super) fn as_words(arguments: &mut Arguments<'_>, read: fn(&mut Arguments<'_>) -> Parsed) -> Parsed {
    let line = rest(arguments);
    let mut words = Arguments::of_line(arguments.session, &line);
    read(&mut words).and_then(|command| words.finish().map(|()| command))
}

/// All that is left, which may be nothing.
fn rest(arguments: &mut Arguments<'_>) -> String {
    arguments.text("").unwrap_or_default()
}

/// The next word in lower case. It is empty at the end of the line.
fn keyword(arguments: &mut Arguments<'_>) -> String {
    arguments.word("").unwrap_or_default().to_lowercase()
}

fn expected<T>(words: &str) -> Parsed<T> {
    Err(ParseError::Usage(format!("Expected {words}.")))
}

/// As in the retail client, the name is all that comes before a comma, if that can be a name at all. A creature in
/// sight can be told too, unless a player whom the client knows of has the same name.
pub(super) fn tell(a: &mut Arguments<'_>) -> Parsed {
    let (session, line) = (a.session, a.text("A name")?);
    let in_sight = |name: &str| session.objects().get(lookup::find(session, name, Prefer::World)?);
    let mut words = Arguments::of_line(session, &line);
    if words.flag("selected") {
        let nothing = || ParseError::Usage("Nothing is selected.".into());
        let object = session.selection().ok_or_else(nothing)?.id;
        return Ok(Command::TellTo { object, text: words.text("The text")? });
    }
    let is_name = |name: &str| can_be_a_name(name) || in_sight(name.trim()).is_some();
    let (name, text) = match line.split_once(',').filter(|(name, _)| is_name(name)) {
        Some((name, text)) => (name.trim().to_owned(), Arguments::of_line(session, text).text("The text")?),
        None => (words.addressee()?, words.text("The text")?),
    };
    Ok(match in_sight(&name).filter(|it| it.is_creature() && it.kind() != Kind::Player) {
        Some(creature) if !knows_player(session, &name) => Command::TellTo { object: creature.id, text },
        _ => Command::Tell { name, text },
    })
}

/// No character's name is as long as a sentence, or has a sentence's marks.
fn can_be_a_name(words: &str) -> bool {
    words.trim().chars().count() <= 40 && !words.contains(['"', '\u{201C}', '?', '!', ':', ';'])
}

fn knows_player(session: &Session, name: &str) -> bool {
    let social = session.social();
    let Allegiance { monarch, patron, vassals, .. } = &social.allegiance;
    let people = social.friends.iter().chain(monarch).chain(patron).chain(vassals).map(|it| &it.name);
    let fellows = social.fellowship.iter().flat_map(|it| &it.members).map(|it| &it.name);
    people.chain(fellows).any(|known| same_name(known, name))
        || session.objects().iter().any(|it| it.kind() == Kind::Player && it.is_called(name))
}

pub(super) fn retell(a: &mut Arguments<'_>) -> Parsed {
    let text = a.text("The text")?;
    match a.session.features().tells.last_addressee() {
        Some(Addressee::Player(name)) => Ok(Command::Tell { name: name.clone(), text }),
        Some(&Addressee::Object(object)) => Ok(Command::TellTo { object, text }),
        None => Err(ParseError::Usage("You have sent no tell yet.".into())),
    }
}

pub(super) fn away(a: &mut Arguments<'_>) -> Parsed {
    match &*keyword(a) {
        "" | "on" | "true" => Ok(Command::SetAway { away: true }),
        "off" | "false" => Ok(Command::SetAway { away: false }),
        "msg" => Ok(Command::SetAwayMessage { text: rest(a) }),
        _ => expected("on, off or msg"),
    }
}

pub(super) fn permit(a: &mut Arguments<'_>) -> Parsed {
    match &*keyword(a) {
        word @ ("add" | "remove") => Ok(Command::Permit { name: a.name()?, allowed: word == "add" }),
        _ => expected("add or remove"),
    }
}

pub(super) fn consent(a: &mut Arguments<'_>) -> Parsed {
    match &*keyword(a) {
        word @ ("on" | "off") => {
            Ok(Command::SetOption { option: PlayerOption::AcceptCorpsePermissions, on: word == "on" })
        }
        "who" => Ok(Command::Consent(Consent::List)),
        "remove" => Ok(Command::Consent(Consent::Remove(a.name()?))),
        "clear" => Ok(Command::Consent(Consent::Clear)),
        _ => expected("on, off, who, remove or clear"),
    }
}

pub(super) fn remove_friend(a: &mut Arguments<'_>) -> Parsed {
    if a.flag("-all") {
        return Ok(Command::RemoveAllFriends);
    }
    let friends = &a.session.social().friends;
    match listed(a, friends.iter().map(|friend| (friend.id, &*friend.name))) {
        Err(ParseError::NotFound(name)) => {
            Err(ParseError::Usage(format!("{name} is not one of your friends.")))
        }
        found => Ok(Command::RemoveFriend { friend: found? }),
    }
}

pub(super) fn message_kind(word: &str) -> Parsed<ChatType> {
    let found = KINDS.iter().find(|(name, _)| same_words(name, word)).map(|(_, kind)| *kind);
    found.ok_or_else(|| {
        ParseError::Usage(format!("\"{word}\" is no kind of message. /messagetypes lists them."))
    })
}

/// Flags come first. With nothing at all, it shows the list.
pub(super) fn squelch(a: &mut Arguments<'_>, on: bool) -> Parsed {
    if a.is_empty() {
        return Ok(Command::Note { text: a.session.features().squelches.describe() });
    }
    let (mut is_account, mut is_reply, mut kind) = (false, false, ChatType::ALL_CHANNELS);
    let as_flag = |word: &str| word.strip_prefix('-').filter(|it| !it.contains(' ')).map(str::to_lowercase);
    while let Some(flag) = a.try_named(as_flag) {
        match &*flag {
            "account" => is_account = true,
            "reply" => is_reply = true,
            word => kind = message_kind(word)?,
        }
    }
    let session = a.session;
    let by_id = |word: &str| session.find(word).filter(|_| word == "selected" || word.starts_with("0x"));
    if !is_account
        && !is_reply
        && let Some(id) = a.try_named(by_id)
    {
        return Ok(Command::Squelch { what: Squelch::Object { id, kind }, on });
    }
    let name = if is_reply {
        let nobody = || ParseError::Usage("No player has sent you a tell.".into());
        a.session.features().tells.last_sender().ok_or_else(nobody)?.to_owned()
    } else {
        a.name()?
    };
    let what = if is_account { Squelch::Account { name } } else { Squelch::Character { name, kind } };
    Ok(Command::Squelch { what, on })
}

/// A squelch of one kind of message from everyone. With nothing at all, it shows the list.
pub(super) fn filter(a: &mut Arguments<'_>, on: bool) -> Parsed {
    match &*keyword(a) {
        "" => squelch(a, on),
        word => Ok(Command::Squelch { what: Squelch::Everyone { kind: message_kind(word)? }, on }),
    }
}

/// Joins a chat room, or leaves it.
pub(super) fn listen(a: &mut Arguments<'_>, on: bool) -> Parsed {
    let option = match &*keyword(a) {
        "allegiance" => PlayerOption::HearAllegiance,
        "general" => PlayerOption::HearGeneral,
        "trade" => PlayerOption::HearTrade,
        "lfg" => PlayerOption::HearLfg,
        "roleplay" => PlayerOption::HearRoleplay,
        "society" => PlayerOption::HearSociety,
        _ => return expected("allegiance, general, trade, lfg, roleplay or society"),
    };
    Ok(Command::SetOption { option, on })
}

pub(super) fn allegiance(a: &mut Arguments<'_>) -> Parsed {
    use AllegianceCommand as C;
    let command = match &*keyword(a) {
        "hometown" | "ho" => return Ok(Command::RecallTo(Destination::Hometown)),
        "motd" => return motd(a),
        "info" => C::Info { name: a.name()? },
        "broadcast" | "br" => C::Broadcast { text: a.text("The text")? },
        "boot" => C::Boot { whole_account: a.flag("-account"), name: a.name()? },
        "ban" => match &*keyword(a) {
            "list" => C::ListBans,
            word @ ("add" | "remove") => C::Ban { name: a.name()?, banned: word == "add" },
            _ => return expected("add, remove or list"),
        },
        "chat" | "ch" => match &*keyword(a) {
            word @ ("on" | "off") => {
                return Ok(Command::SetOption { option: PlayerOption::HearAllegiance, on: word == "on" });
            }
            word @ ("gag" | "ungag") => C::Gag { name: a.name()?, gagged: word == "gag" },
            "kick" => {
                let line = a.text("A name")?;
                let (name, reason) = line.split_once(',').unwrap_or((&line, "No reason given."));
                C::KickFromChat { name: name.trim().into(), reason: reason.trim().into() }
            }
            _ => return expected("on, off, kick, gag or ungag"),
        },
        "officer" => match &*keyword(a) {
            "" | "list" => C::ListOfficers,
            "add" | "set" => C::SetOfficer { level: a.number("The level")?, name: a.name()? },
            "remove" => C::RemoveOfficer { name: a.name()? },
            "clear" => C::ClearOfficers,
            _ => return expected("list, add, remove or clear"),
        },
        "title" => match &*keyword(a) {
            "" | "list" => C::ListTitles,
            "set" => C::SetTitle { level: a.number("The level")?, title: a.text("The title")? },
            "clear" => C::ClearTitles,
            _ => return expected("list, set or clear"),
        },
        "name" => match &*keyword(a) {
            "" => C::QueryName,
            "set" => C::SetName { name: a.text("The name")? },
            "clear" => C::ClearName,
            _ => return expected("set or clear"),
        },
        "lock" => match &*keyword(a) {
            "" | "check" => C::QueryLock,
            word @ ("on" | "off") => C::SetLocked { locked: word == "on" },
            "toggle" => C::ToggleLock,
            "bypass" => match rest(a) {
                name if name.is_empty() => C::ListApproved,
                name if name.eq_ignore_ascii_case("clear") => C::ClearApproved,
                name => C::Approve { name },
            },
            _ => return expected("on, off, toggle, check or bypass"),
        },
        "house" => match (&*keyword(a), &*keyword(a)) {
            ("", _) => C::QueryHouse,
            ("guest", word @ ("open" | "close")) => C::SetHouseOpen { open: word == "open" },
            ("storage", word @ ("open" | "close")) => C::SetHouseStorageOpen { open: word == "open" },
            _ => return expected("guest or storage, and then open or close"),
        },
        _ => {
            return expected(
                "info, motd, name, officer, title, boot, ban, chat, broadcast, lock, house or hometown",
            );
        }
    };
    Ok(Command::Allegiance(command))
}

pub(super) fn motd(a: &mut Arguments<'_>) -> Parsed {
    Ok(Command::Allegiance(match &*keyword(a) {
        "" => AllegianceCommand::QueryMotd,
        "set" => AllegianceCommand::SetMotd { text: a.text("The text")? },
        "clear" => AllegianceCommand::ClearMotd,
        _ => return expected("set or clear"),
    }))
}

pub(super) fn house(a: &mut Arguments<'_>) -> Parsed {
    use HouseCommand as H;
    let name_or_all = |a: &mut Arguments<'_>| if a.flag("-all") { Ok(None) } else { a.name().map(Some) };
    let lists = "add, remove, remove_all, list, add_allegiance or remove_allegiance";
    let command = match &*keyword(a) {
        "recall" | "re" => return Ok(Command::RecallTo(Destination::House)),
        "mansion_recall" | "alleg_recall" | "ma" => return Ok(Command::RecallTo(Destination::Mansion)),
        "info" => H::Query { in_chat: true },
        "buy" => H::Buy { payment: payment(a)? },
        "rent" => H::PayRent { payment: payment(a)? },
        "refresh" => H::RefreshProfile,
        "abandon" => return Ok(Command::AbandonHouse),
        "available" => return houses_for_sale(a),
        word @ ("open" | "close") => H::SetOpen { open: word == "open" },
        "boot" | "remove" => H::Boot { name: name_or_all(a)? },
        "boot_all" | "remove_all" => H::Boot { name: None },
        "hooks" => H::SetHooksVisible { visible: a.switch()? },
        "guest" => match &*keyword(a) {
            word @ ("add" | "remove") => H::Guest { name: a.name()?, allowed: word == "add" },
            "remove_all" => H::RemoveAllGuests,
            "list" | "show" => H::ListGuests { in_chat: true },
            "add_allegiance" => H::AllegianceGuests { allowed: true },
            "remove_allegiance" => H::AllegianceGuests { allowed: false },
            _ => return expected(lists),
        },
        "storage" => match &*keyword(a) {
            word @ ("add" | "remove") => H::Storage { name: name_or_all(a)?, allowed: word == "add" },
            "remove_all" => H::Storage { name: None, allowed: false },
            "list" | "show" => H::ListGuests { in_chat: true },
            "add_allegiance" => H::AllegianceStorage { allowed: true },
            "remove_allegiance" => H::AllegianceStorage { allowed: false },
            _ => return expected(lists),
        },
        _ => {
            return expected(
                "info, buy, rent, refresh, recall, mansion_recall, open, close, guest, storage, boot, hooks, available or abandon",
            );
        }
    };
    Ok(Command::House(command))
}

fn payment(a: &mut Arguments<'_>) -> Parsed<Vec<arwic_wire::ObjectId>> {
    std::iter::from_fn(|| a.optional(super::readers::item).transpose()).collect()
}

pub(super) fn houses_for_sale(a: &mut Arguments<'_>) -> Parsed {
    let kinds = [HouseType::COTTAGE, HouseType::VILLA, HouseType::MANSION, HouseType::APARTMENT];
    Ok(Command::House(HouseCommand::ListAvailable {
        kind: a.choice("The kind of house", &kinds)?,
        in_chat: true,
    }))
}
