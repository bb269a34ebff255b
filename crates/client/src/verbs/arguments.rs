//! Reading a verb's arguments from a typed line or a plugin's list.

use super::lookup::{self, Prefer};
use crate::names::{same_words, snake_case};
use crate::session::Session;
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

/// What may stand round a phrase. Word processors and phones type the curly ones.
const QUOTES: [char; 3] = ['"', '\u{201C}', '\u{201D}'];

/// The arguments not yet read.
#[derive(Debug, Clone, Copy)]
enum Rest<'a> {
    Line(&'a str),
    List(&'a [String]),
}

/// A cursor over one verb's arguments.
pub(super) struct Arguments<'a> {
    pub(super) session: &'a Session,
    rest: Rest<'a>,
}

impl<'a> Arguments<'a> {
    pub(super) fn of_line(session: &'a Session, line: &'a str) -> Self {
        Self { session, rest: Rest::Line(line.trim()) }
    }

    pub(super) fn of_list(session: &'a Session, list: &'a [String]) -> Self {
        Self { session, rest: Rest::List(list) }
    }

    pub(super) fn is_empty(&self) -> bool {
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
        if let Some((quoted, rest)) = line.strip_prefix(QUOTES).and_then(|rest| rest.split_once(QUOTES)) {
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
    pub(super) fn word(&mut self, what: &str) -> Result<&'a str, ParseError> {
        let (word, rest) = self.readings().pop().ok_or_else(|| missing(what))?;
        self.rest = rest;
        Ok(word)
    }

    /// Takes the next word if it is `keyword`.
    pub(super) fn flag(&mut self, keyword: &str) -> bool {
        let found = self.readings().pop().filter(|(word, _)| word.eq_ignore_ascii_case(keyword));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    /// All that is left, as it was typed.
    pub(super) fn text(&mut self, what: &str) -> Result<String, ParseError> {
        let text = match std::mem::replace(&mut self.rest, Rest::Line("")) {
            Rest::Line(line) => line.to_owned(),
            Rest::List(list) => list.join(" "),
        };
        if text.is_empty() { Err(missing(what)) } else { Ok(text) }
    }

    /// All that is left, to be written somewhere. Quotes round the whole of it keep its spaces, or make it empty.
    pub(super) fn passage(&mut self) -> Result<String, ParseError> {
        let is_quoted =
            matches!(self.rest, Rest::Line(line) if line.starts_with(QUOTES) && line.ends_with(QUOTES));
        match self.readings()[..] {
            [(_, Rest::Line(""))] if is_quoted => self.word("The text").map(str::to_owned),
            [(_, Rest::List([]))] => self.word("The text").map(str::to_owned),
            _ => self.text("The text"),
        }
    }

    /// All that is left as one name, quoted or not.
    pub(super) fn name(&mut self) -> Result<String, ParseError> {
        Ok(self.text("A name")?.trim_matches('"').to_owned())
    }

    /// Someone who may be out of sight: a name in sight, a few words before a comma, or else one word.
    pub(super) fn addressee(&mut self) -> Result<String, ParseError> {
        let in_sight =
            |name: &str| lookup::by_name(self.session, name, Prefer::World).map(|_| name.to_owned());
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
    pub(super) fn number<T: FromStr>(&mut self, what: &str) -> Result<T, ParseError> {
        let word = self.word(what)?;
        word.parse().map_err(|_| ParseError::Usage(format!("{what} cannot be \"{word}\".")))
    }

    /// A finite number that may have a fraction.
    pub(super) fn real(&mut self, what: &str) -> Result<f32, ParseError> {
        let number: f32 = self.number(what)?;
        let wrong = || ParseError::Usage(format!("{what} cannot be {number}."));
        Some(number).filter(|number| number.is_finite()).ok_or_else(wrong)
    }

    /// An argument that may be left out at the end.
    pub(super) fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Option<T>, ParseError> {
        if self.is_empty() { Ok(None) } else { read(self).map(Some) }
    }

    /// How many of a stack, if given.
    pub(super) fn amount(&mut self) -> Result<Option<u32>, ParseError> {
        self.optional(|arguments| arguments.number("The amount"))
    }

    /// `on` or `off`.
    pub(super) fn switch(&mut self) -> Result<bool, ParseError> {
        match self.word("On or off")?.to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" => Ok(true),
            "off" | "false" | "no" => Ok(false),
            other => Err(ParseError::Usage(format!("Expected on or off, not \"{other}\"."))),
        }
    }

    /// Takes the longest run of words that `look_up` knows.
    pub(super) fn try_named<T>(&mut self, look_up: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (found, rest) =
            self.readings().into_iter().find_map(|(name, rest)| Some((look_up(name)?, rest)))?;
        self.rest = rest;
        Some(found)
    }

    /// As [`Self::try_named`], but it must be there.
    pub(super) fn named<T>(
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
    pub(super) fn try_choice<T: Debug + Copy>(&mut self, choices: &[T]) -> Option<T> {
        self.try_named(|name| choices.iter().copied().find(|choice| same_words(&format!("{choice:?}"), name)))
    }

    /// As [`Self::try_choice`], but it must be there.
    pub(super) fn choice<T: Debug + Copy>(&mut self, what: &str, choices: &[T]) -> Result<T, ParseError> {
        self.try_choice(choices).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| snake_case(&format!("{choice:?}"))).collect();
            ParseError::Usage(format!("{what} is one of: {}.", names.join(", ")))
        })
    }

    /// An object, by name or id.
    pub(super) fn object(&mut self, prefer: Prefer) -> Result<ObjectId, ParseError> {
        let session = self.session;
        let is_known = |&id: &ObjectId| {
            let features = session.features();
            session.objects().get(id).is_some()
                || features.containers.holds(session.view(), id)
                || features.vendors.ware(id).is_some()
        };
        self.named("An object", |name| lookup::find(session, name, prefer).filter(is_known))
    }

    /// Fails if anything is left over.
    pub(super) fn finish(mut self) -> Result<(), ParseError> {
        self.text("").map_or(Ok(()), |left| Err(ParseError::Usage(format!("\"{left}\" is left over."))))
    }
}

fn missing(what: &str) -> ParseError {
    ParseError::Usage(format!("{what} is missing."))
}

fn without_amount(words: &str) -> &str {
    words.rsplit_once(' ').filter(|(_, last)| last.parse::<i64>().is_ok()).map_or(words, |(name, _)| name)
}
