//! Reading a verb's arguments from a typed line or a plugin's list, and finding objects by name.

use crate::speech::composed;
use crate::{Object, Session};
use arwic_wire::ObjectId;
use std::fmt::Debug;
use std::str::FromStr;

/// No name is longer, so no longer run of words is looked up.
const LONGEST_NAME: usize = 128;

/// Why words do not make a command. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// No verb has that name.
    #[error("There is no command \"{0}\".")]
    UnknownVerb(String),
    /// Nothing has that name yet. It may still come into sight.
    #[error("Nothing called \"{0}\" is here.")]
    NotFound(String),
    /// An argument is missing, wrong or left over.
    #[error("{0}")]
    Usage(String),
}

/// Which objects a name means first, where several bear it. Among equals the nearest wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prefer {
    /// What stands in the world, then the player's things.
    World,
    /// The player's things.
    Carried,
    /// The open container's items, then what lies in the world.
    Loot,
    /// The open shop's wares.
    Wares,
}

/// The arguments not yet read.
#[derive(Debug, Clone, Copy)]
enum Rest<'a> {
    Line(&'a str),
    List(&'a [String]),
}

/// A cursor over one verb's arguments.
pub(crate) struct Arguments<'a> {
    pub(crate) session: &'a Session,
    rest: Rest<'a>,
}

impl<'a> Arguments<'a> {
    pub(crate) fn of_line(session: &'a Session, line: &'a str) -> Self {
        Self { session, rest: Rest::Line(line.trim()) }
    }

    pub(crate) fn of_list(session: &'a Session, list: &'a [String]) -> Self {
        Self { session, rest: Rest::List(list) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.rest, Rest::Line("") | Rest::List([]))
    }

    /// The ways to read the next argument, longest first, each with what would be left.
    fn readings(&self) -> Vec<(&'a str, Rest<'a>)> {
        let line = match self.rest {
            Rest::Line("") | Rest::List([]) => return Vec::new(),
            Rest::List([first, rest @ ..]) => return vec![(first, Rest::List(rest))],
            Rest::Line(line) => line,
        };
        let after = |rest: &'a str| Rest::Line(rest.strip_prefix(',').unwrap_or(rest).trim_start());
        if let Some((quoted, rest)) = line.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            return vec![(quoted, after(rest))];
        }
        let ends = line.match_indices(|c: char| c.is_whitespace() || c == ',').map(|(at, _)| at);
        let ends = ends.chain([line.len()]).enumerate();
        let ends = ends.take_while(|&(count, at)| count == 0 || at <= LONGEST_NAME);
        let mut readings: Vec<_> = ends.map(|(_, at)| (&line[..at], after(&line[at..]))).collect();
        readings.reverse();
        readings
    }

    /// One word, or one quoted phrase.
    pub(crate) fn word(&mut self, what: &str) -> Result<&'a str, ParseError> {
        let (word, rest) = self.readings().pop().ok_or_else(|| missing(what))?;
        self.rest = rest;
        Ok(word)
    }

    /// Takes the next word if it is `keyword`.
    pub(crate) fn flag(&mut self, keyword: &str) -> bool {
        let found = self.readings().pop().filter(|(word, _)| word.eq_ignore_ascii_case(keyword));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    /// All that is left, as it was typed.
    pub(crate) fn text(&mut self, what: &str) -> Result<String, ParseError> {
        let text = match std::mem::replace(&mut self.rest, Rest::Line("")) {
            Rest::Line(line) => line.to_owned(),
            Rest::List(list) => list.join(" "),
        };
        if text.is_empty() { Err(missing(what)) } else { Ok(text) }
    }

    /// All that is left as one name, quoted or not.
    pub(crate) fn name(&mut self) -> Result<String, ParseError> {
        Ok(self.text("A name")?.trim_matches('"').to_owned())
    }

    /// Someone who may be out of sight: a name in sight, a few words before a comma, or else one word.
    pub(crate) fn addressee(&mut self) -> Result<String, ParseError> {
        let in_sight = |name: &str| self.session.find_named(name, Prefer::World).map(|_| name.to_owned());
        if let Some(name) = self.try_named(in_sight) {
            return Ok(name);
        }
        if let Rest::Line(line) = self.rest
            && let Some((name, rest)) = line.split_once(',')
            && name.split_whitespace().count() <= 3
            && name.split_whitespace().next_back().is_some_and(|word| word.starts_with(char::is_uppercase))
            && !name.contains('"')
        {
            self.rest = Rest::Line(rest.trim_start());
            return Ok(name.trim().to_owned());
        }
        self.word("A name").map(str::to_owned)
    }

    /// A number of any type.
    pub(crate) fn number<T: FromStr>(&mut self, what: &str) -> Result<T, ParseError> {
        let word = self.word(what)?;
        word.parse().map_err(|_| ParseError::Usage(format!("{what} cannot be \"{word}\".")))
    }

    /// A finite number that may have a fraction.
    pub(crate) fn real(&mut self, what: &str) -> Result<f32, ParseError> {
        let number: f32 = self.number(what)?;
        let wrong = || ParseError::Usage(format!("{what} cannot be {number}."));
        Some(number).filter(|number| number.is_finite()).ok_or_else(wrong)
    }

    /// An argument that may be left out at the end.
    pub(crate) fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Option<T>, ParseError> {
        if self.is_empty() { Ok(None) } else { read(self).map(Some) }
    }

    /// How many of a stack, if given.
    pub(crate) fn amount(&mut self) -> Result<Option<u32>, ParseError> {
        self.optional(|arguments| arguments.number("The amount"))
    }

    /// `on` or `off`.
    pub(crate) fn switch(&mut self) -> Result<bool, ParseError> {
        match self.word("On or off")?.to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" => Ok(true),
            "off" | "false" | "no" => Ok(false),
            other => Err(ParseError::Usage(format!("Expected on or off, not \"{other}\"."))),
        }
    }

    /// Takes the longest run of words that `look_up` knows.
    pub(crate) fn try_named<T>(&mut self, look_up: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (found, rest) =
            self.readings().into_iter().find_map(|(name, rest)| Some((look_up(name)?, rest)))?;
        self.rest = rest;
        Some(found)
    }

    /// As [`Self::try_named`], but it must be there.
    pub(crate) fn named<T>(
        &mut self,
        what: &str,
        look_up: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ParseError> {
        self.try_named(look_up).ok_or_else(|| match self.readings().first() {
            Some((name, _)) => ParseError::NotFound(without_amount(name).to_owned()),
            None => missing(what),
        })
    }

    /// Takes one of `choices` by the name it prints as, in any case and spacing.
    pub(crate) fn try_choice<T: Debug + Copy>(&mut self, choices: &[T]) -> Option<T> {
        self.try_named(|name| choices.iter().copied().find(|choice| same_words(&format!("{choice:?}"), name)))
    }

    /// As [`Self::try_choice`], but it must be there.
    pub(crate) fn choice<T: Debug + Copy>(&mut self, what: &str, choices: &[T]) -> Result<T, ParseError> {
        self.try_choice(choices).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| snake_case(&format!("{choice:?}"))).collect();
            ParseError::Usage(format!("{what} is one of: {}.", names.join(", ")))
        })
    }

    /// An object, by name or id.
    pub(crate) fn object(&mut self, prefer: Prefer) -> Result<ObjectId, ParseError> {
        let session = self.session;
        let is_known = |&id: &ObjectId| {
            session.objects.get(id).is_some() || session.is_in_open_container(id) || session.ware(id).is_ok()
        };
        self.named("An object", |name| session.find_preferring(name, prefer).filter(is_known))
    }

    /// Fails if anything is left over.
    pub(crate) fn finish(mut self) -> Result<(), ParseError> {
        self.text("").map_or(Ok(()), |left| Err(ParseError::Usage(format!("\"{left}\" is left over."))))
    }
}

fn missing(what: &str) -> ParseError {
    ParseError::Usage(format!("{what} is missing."))
}

fn without_amount(words: &str) -> &str {
    words.rsplit_once(' ').filter(|(_, last)| last.parse::<i64>().is_ok()).map_or(words, |(name, _)| name)
}

/// Whether two names differ only in case, spacing and punctuation.
pub(crate) fn same_words(left: &str, right: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(left).eq(letters(right))
}

/// Whether two names differ only in case, or in the `+` that ACE puts before an operator's.
pub(crate) fn same_name(left: &str, right: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.trim_start_matches('+').chars().flat_map(char::to_lowercase)
    }
    letters(left).eq(letters(right))
}

/// `MeleeDefense` as `melee_defense`.
fn snake_case(camel: &str) -> String {
    let mut snake = String::new();
    for letter in camel.chars() {
        if letter.is_uppercase() && !snake.is_empty() && camel.contains(char::is_lowercase) {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// `MELEE_DEFENSE` as `Melee Defense`.
pub(crate) fn title_case(constant: &str) -> String {
    let word =
        |word: &str| word.chars().take(1).chain(word.to_lowercase().chars().skip(1)).collect::<String>();
    constant.split('_').map(word).collect::<Vec<_>>().join(" ")
}

/// An id is eight digits or starts with `0x`, so that a word such as "Bed" is never one.
pub(crate) fn as_id(text: &str) -> Option<ObjectId> {
    text.parse().ok().filter(|_| text.len() == 8 || text.starts_with("0x") || text.starts_with("0X"))
}

impl Session {
    /// The object with that name or id. Of several, one in the world and nearest; `me` is the player.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.find_preferring(name, Prefer::World)
    }

    fn find_preferring(&self, name: &str, prefer: Prefer) -> Option<ObjectId> {
        let keyword = || match name.to_ascii_lowercase().as_str() {
            "me" | "self" | "backpack" => Some(self.player.id),
            "selected" => self.selection,
            _ => name.parse().ok().filter(|id| self.objects.get(*id).is_some()),
        };
        self.find_named(name, prefer).or_else(|| as_id(name)).or_else(keyword)
    }

    fn find_named(&self, name: &str, prefer: Prefer) -> Option<ObjectId> {
        let name = &composed(name);
        if prefer == Prefer::Wares {
            return self
                .vendor
                .as_ref()?
                .wares
                .iter()
                .find(|ware| same_name(ware.name(), name))
                .map(|ware| ware.id);
        }
        let rank = |object: &Object| {
            let carried = self.carries(object.id);
            let rank = match prefer {
                Prefer::Carried if carried => 0,
                Prefer::Loot if self.is_in_open_container(object.id) => 0,
                _ if object.position().is_some() => 1,
                _ => 2 + u8::from(!carried),
            };
            let centimetres = self.distance_to(object.id).map_or(u32::MAX, |metres| (metres * 100.0) as u32);
            (rank, object.id == self.player.id, centimetres, object.id)
        };
        let bearers = self.objects.iter().filter(|object| same_name(object.name(), name));
        bearers.min_by_key(|object| rank(object)).map(|object| object.id)
    }
}
