//! What an appraisal shows of a player's title and ties, and of what its options let others see.

use crate::character::age;
use crate::prelude::*;
use crate::replication::properties::signed;
use crate::social::charter;
use arwic_protocol::{Appraisal, CharacterOption, PropertyInt, PropertyString};

pub(crate) fn appraise(cx: &Context, id: ObjectId, appraisal: &mut Appraisal) {
    let Ok(sheet) = cx.characters.sheet(id) else { return };
    let allows = |option| cx.characters.option(id, option);
    let seconds_played = age::seconds_played(cx, id).ok().and_then(|seconds| u32::try_from(seconds).ok());
    let numbers = [
        (PropertyInt::CHARACTER_TITLE_ID, Some(sheet.titles.shown)),
        (PropertyInt::AGE, seconds_played.filter(|_| allows(CharacterOption::ALLOW_OTHERS_TO_SEE_YOUR_AGE))),
        (
            PropertyInt::NUM_DEATHS,
            allows(CharacterOption::ALLOW_OTHERS_TO_SEE_YOUR_NUMBER_OF_DEATHS).then_some(sheet.deaths),
        ),
        (
            PropertyInt::NUM_CHARACTER_TITLES,
            allows(CharacterOption::ALLOW_OTHERS_TO_SEE_YOUR_NUMBER_OF_TITLES)
                .then_some(sheet.titles.earned.len() as u32),
        ),
    ];
    for (key, number) in numbers {
        if let Some(number) = number {
            appraisal.ints.insert(key, signed(number));
        }
    }
    let name = |id| cx.name_of(id).to_string();
    let texts = [
        (
            PropertyString::DATE_OF_BIRTH,
            age::date_of_birth(sheet)
                .filter(|_| allows(CharacterOption::ALLOW_OTHERS_TO_SEE_YOUR_DATE_OF_BIRTH)),
        ),
        (PropertyString::FELLOWSHIP, cx.fellowships.of(id).map(|fellowship| fellowship.name.clone())),
        (PropertyString::ALLEGIANCE_NAME, charter::of(cx, id).ok().and_then(|charter| charter.name.clone())),
        (
            PropertyString::MONARCHS_TITLE,
            cx.allegiances.monarch(id).filter(|monarch| *monarch != id).map(name),
        ),
        (PropertyString::PATRONS_TITLE, cx.allegiances.patron(id).map(name)),
    ];
    for (key, text) in texts {
        if let Some(text) = text {
            appraisal.strings.insert(key, text);
        }
    }
}
