//! The arguments of `create` and `barber`: choices such as `hair=2 shirt=Long Robe`.

use super::arguments::{Arguments, ParseError};
use super::readers::Parsed;
use crate::command::Command;
use crate::features::barber::key_of;
use crate::features::login::{ATTRIBUTE_NAMES, CharacterSheet, NewCharacter};
use crate::names::same_words;
use crate::session::Session;
use arwic_looks::{Feature, Shade, Wardrobe};
use arwic_protocol::{Appearance, Training};
use std::str::FromStr;

/// The choices that have yet to be read.
struct Choices(Vec<(String, String)>);

impl Choices {
    /// Also gives the words before the first choice. A value runs up to the next word with `=` in it.
    fn split(arguments: &mut Arguments<'_>) -> (String, Self) {
        let text = arguments.text("").unwrap_or_default();
        let (mut start, mut choices) = (String::new(), Vec::<(String, String)>::new());
        for word in text.split(' ') {
            if let Some((key, value)) = word.split_once('=') {
                choices.push((key.into(), value.into()));
            } else {
                let phrase = choices.last_mut().map_or(&mut start, |(_, value)| value);
                phrase.push(' ');
                phrase.push_str(word);
            }
        }
        (unquoted(&start), Self(choices))
    }

    fn take(&mut self, key: &str) -> Option<String> {
        let index = self.0.iter().position(|(given, _)| same_words(given, key))?;
        Some(unquoted(&self.0.remove(index).1))
    }

    fn number<T: FromStr>(&mut self, key: &str) -> Parsed<Option<T>> {
        let parse =
            |value: String| value.parse().map_err(|_| usage(format!("The {key} cannot be \"{value}\".")));
        self.take(key).map(parse).transpose()
    }

    fn one_of<T: Copy>(&mut self, key: &str, offered: &[(T, String)]) -> Parsed<Option<T>> {
        self.take(key).map(|value| pick(key, &value, offered)).transpose()
    }

    fn finish(self, command: Command) -> Parsed {
        match self.0.first() {
            Some((key, _)) => Err(usage(format!("\"{key}\" is not a choice here, or is given twice."))),
            None => Ok(command),
        }
    }
}

fn unquoted(text: &str) -> String {
    text.trim().trim_matches('"').to_owned()
}

fn usage(reason: impl ToString) -> ParseError {
    ParseError::Usage(reason.to_string())
}

/// One of a list, by its name or by its number from 1.
fn pick<T: Copy>(what: &str, value: &str, offered: &[(T, String)]) -> Parsed<T> {
    let named = offered.iter().find(|(_, name)| !name.is_empty() && same_words(name, value));
    let numbered = || offered.get(value.parse::<usize>().ok()?.checked_sub(1)?);
    named.or_else(numbered).map(|(found, _)| *found).ok_or_else(|| {
        let names = Vec::from_iter(offered.iter().map(|(_, name)| name.as_str()));
        usage(match names.first() {
            None => format!("There is no {what} to choose."),
            Some(&"") => format!("The {what} is from 1 to {}.", names.len()),
            Some(_) => format!("The {what} is one of: {}.", names.join(", ")),
        })
    })
}

pub(super) fn create(arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let (name, mut choices) = Choices::split(arguments);
    if name.is_empty() {
        return Err(usage("A name is missing."));
    }
    let mut character = NewCharacter::named(name);
    if !choices.0.is_empty() {
        origins(session, &mut choices, &mut character)?;
        let sheet = session.character_sheet(&character).map_err(usage)?;
        abilities(&sheet, &mut choices, &mut character)?;
        if let Some(wardrobe) = session.wardrobe(sheet.choices.heritage, sheet.choices.gender) {
            let (features, shades) = (Feature::all(), Shade::all());
            character.appearance =
                Some(looks(wardrobe, sheet.choices.appearance, features, shades, &mut choices)?);
        }
    }
    choices.finish(Command::CreateCharacter(Box::new(character)))
}

pub(super) fn barber(arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let offer = session.features().barber.offer(session.view()).map_err(usage)?;
    let (stray, mut choices) = Choices::split(arguments);
    if !stray.is_empty() {
        return Err(usage(format!("\"{stray}\" is not a choice such as hair=2.")));
    }
    let wanted = looks(offer.wardrobe, offer.looks, Feature::FACE, Shade::FACE, &mut choices)?;
    let switch = match offer.wardrobe.switch(&offer.face) {
        Some((name, _)) => choices.one_of(name, &[(true, "on".into()), (false, "off".into())])?,
        None => None,
    };
    choices.finish(Command::FinishBarber { looks: Box::new(wanted), switch })
}

fn origins(session: &Session, choices: &mut Choices, character: &mut NewCharacter) -> Parsed<()> {
    let (table, _) = session.creation_tables().ok_or_else(|| usage("The choices are in the DAT files."))?;
    let heritages = Vec::from_iter(table.heritages.iter().map(|(key, it)| (key, it.name.clone())));
    character.heritage = choices.one_of("heritage", &heritages)?;
    let sheet = session.character_sheet(character).map_err(usage)?;
    if let Some(heritage) = table.heritages.get(sheet.choices.heritage) {
        let genders = Vec::from_iter(heritage.genders.iter().map(|(key, it)| (key, it.name.clone())));
        character.gender = choices.one_of("gender", &genders)?;
        let professions = Vec::from_iter(heritage.templates.iter().map(|it| it.name.clone()).enumerate());
        character.profession = choices.one_of("profession", &professions)?;
    }
    character.start_area = choices.one_of("town", &sheet.towns)?;
    Ok(())
}

/// An attribute that is not given is the profession's. So are the skills, unless either list is given.
fn abilities(sheet: &CharacterSheet, choices: &mut Choices, character: &mut NewCharacter) -> Parsed<()> {
    let mut attributes = sheet.attributes();
    for (name, value) in ATTRIBUTE_NAMES.into_iter().zip(&mut attributes) {
        *value = choices.number(&name.to_lowercase())?.unwrap_or(*value);
    }
    character.attributes = Some(attributes);
    let offered = Vec::from_iter(sheet.skills.iter().map(|it| (it.skill, it.name.clone())));
    for (key, level) in [("specialized", Training::SPECIALIZED), ("trained", Training::TRAINED)] {
        let Some(list) = choices.take(key) else { continue };
        let skills = character.skills.get_or_insert_default();
        for name in list.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            skills.push((pick("skill", name, &offered)?, level));
        }
    }
    Ok(())
}

fn looks(
    wardrobe: &Wardrobe,
    present: Appearance,
    features: impl IntoIterator<Item = Feature>,
    shades: impl IntoIterator<Item = Shade>,
    choices: &mut Choices,
) -> Parsed<Appearance> {
    let mut appearance = choices.number("random")?.map_or(present, |seed| wardrobe.random(seed));
    for feature in features {
        let named = |value| (value, wardrobe.name(feature, value).unwrap_or_default().to_owned());
        let offered = Vec::from_iter(wardrobe.choices(feature, &appearance).into_iter().map(named));
        if let Some(value) = choices.one_of(&key_of(feature), &offered)? {
            appearance = wardrobe.with(appearance, feature, value);
        }
    }
    for shade in shades {
        if let Some(value) = choices.number(&key_of(shade))? {
            *shade.field(&mut appearance) = value;
        }
    }
    Ok(appearance)
}
