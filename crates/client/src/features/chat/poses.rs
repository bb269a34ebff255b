//! Poses, which ACE calls soul emotes: a motion, and a line of text for those nearby.

use super::speech::checked;
use crate::context::Context;
use crate::failure::Failure;
use crate::names::same_words;
use arwic_protocol::GameAction;
use arwic_wire::Motion;

/// A pose's names in the retail client, its motion, and what others read. Motions that start with 0x43 are held.
const POSES: &[(&[&str], u32, &str)] = &[
    (&["afk", "away"], 0x4300_011B, "is away."),
    (&["akimbo", "heroic"], 0x4300_00F2, "stands with hands on hips."),
    (&["at ease"], 0x4300_0149, "stands at ease."),
    (&["atoyot"], 0x4200_00F9, "leaps for joy."),
    (&["beckon", "beckons", "come here", "come"], 0x1300_007A, "beckons."),
    (&["be seeing you", "bcingu"], 0x1300_007B, "signs farewell."),
    (&["blow kiss", "kiss", "kisses"], 0x1300_007C, "blows a kiss."),
    (&["bow", "bows", "bow deep"], 0x4300_00EC, "bows."),
    (&["cheer", "happy", "yay", "woo hoo"], 0x1300_004C, "cheers."),
    (&["clap", "claps", "applause"], 0x1300_007E, "claps."),
    (&["clapping"], 0x4300_00ED, "keeps clapping."),
    (&["cringe", "cringes", "cower", "flinch"], 0x1300_0091, "cringes."),
    (&["cross arms"], 0x4300_00EE, "stands with arms crossed."),
    (&["cry", "cries", "sad"], 0x1300_007F, "cries."),
    (&["curtsey", "curtsy"], 0x4300_011A, "curtseys."),
    (&["dance", "drudge dance"], 0x4300_0144, "dances like a drudge."),
    (&["dance step"], 0x1300_0151, "dances a step."),
    (&["doh", "oops", "smack head"], 0x1300_008C, "has just realized something."),
    (&["drink", "drinks"], 0x1300_0082, "mimes drinking."),
    (&["eat", "eats"], 0x1300_0081, "mimes eating."),
    (&["have a seat"], 0x4300_0148, "offers a seat."),
    (&["hmm", "hmmm"], 0x4300_00F4, "ponders."),
    (&["kneel", "kneels"], 0x4300_00F7, "kneels."),
    (&["knock"], 0x1300_014F, "knocks."),
    (&["laugh", "laughs", "ha", "haha", "hehe"], 0x1300_0080, "laughs."),
    (&["lean"], 0x4300_00F6, "leans back."),
    (&["lol", "hearty laugh"], 0x1300_0089, "laughs heartily."),
    (&["meditate"], 0x4300_011C, "meditates."),
    (&["mock", "rofl"], 0x1300_00CB, "points and laughs."),
    (&["no", "nope", "shake head"], 0x1300_0085, "disagrees."),
    (&["nod", "nods", "yes", "ok"], 0x1300_0083, "nods."),
    (&["nudge left"], 0x1300_014A, "nudges to the left."),
    (&["nudge right"], 0x1300_014B, "nudges to the right."),
    (&["play dead", "possum"], 0x4300_0145, "plays dead."),
    (&["plead", "pleads", "please", "grovel"], 0x4300_00F8, "pleads."),
    (&["point", "points", "there"], 0x4300_00F0, "points."),
    (&["point down"], 0x1300_014E, "points down."),
    (&["point left"], 0x1300_014C, "points left."),
    (&["point right"], 0x1300_014D, "points right."),
    (&["pray"], 0x4300_00EB, "prays."),
    (&["read"], 0x4300_0146, "reads."),
    (&["salute", "salutes", "yes sir"], 0x4300_00F3, "salutes."),
    (&["scan", "peer", "lookout"], 0x1300_0150, "scans the horizon."),
    (&["scratch head", "huh"], 0x1300_008B, "looks puzzled."),
    (&["shake fist", "angry"], 0x1300_0079, "shakes a fist."),
    (&["shiver", "shivers", "brrr", "cold"], 0x1300_0094, "shivers."),
    (&["shoo", "go away"], 0x1300_0095, "shoos."),
    (&["shrug", "shrugs", "dunno"], 0x1300_0086, "shrugs."),
    (&["sit", "sits", "sit down"], 0x4300_013D, "sits down."),
    (&["sit back"], 0x4300_013F, "sits back."),
    (&["sit cross legged", "cross legs"], 0x4300_013E, "sits cross-legged."),
    (&["slouch", "slouches"], 0x4300_00FA, "slouches."),
    (&["snow angel"], 0x4300_0118, "makes a snow angel."),
    (&["spit", "spits"], 0x1300_0097, "spits."),
    (&["surrender", "give up"], 0x4300_00FB, "surrenders."),
    (&["talk to the hand"], 0x4300_0142, "will hear no more."),
    (&["tap foot", "wait"], 0x4300_00F5, "taps a foot."),
    (&["teapot"], 0x1300_00CC, "is a little teapot."),
    (&["think", "thinker"], 0x4300_0147, "thinks."),
    (&["warm hands"], 0x1300_0119, "has cold hands."),
    (&["wave", "waves", "hello", "hi"], 0x1300_0087, "waves."),
    (&["wave high"], 0x1300_008E, "waves high."),
    (&["wave low"], 0x1300_008F, "waves low."),
    (&["waving"], 0x4300_00F1, "keeps waving."),
    (&["whoa", "woah", "stop"], 0x4300_00FC, "calls a halt."),
    (&["winded"], 0x4300_00FD, "is out of breath."),
    (&["yawn", "yawns", "stretch", "tired"], 0x1300_0090, "yawns."),
    (&["ymca"], 0x1200_009B, "spells out a song."),
];

/// Each pose's first name.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    POSES.iter().map(|(names, ..)| names[0])
}

pub(crate) fn named(name: &str) -> Option<(Motion, &'static str)> {
    let pose = POSES.iter().find(|(names, ..)| names.iter().any(|other| same_words(other, name)))?;
    Some((Motion(pose.1), pose.2))
}

/// The first pose that a line of speech names between stars or angle brackets, and the rest of the line.
pub(crate) fn split_off(line: &str) -> Option<(&str, String)> {
    line.match_indices(['*', '<']).find_map(|(at, opening)| {
        let (name, after) = line[at + 1..].split_once(if opening == "*" { '*' } else { '>' })?;
        named(name)?;
        Some((name, format!("{} {}", line[..at].trim_end(), after.trim_start()).trim().to_owned()))
    })
}

/// Sends the pose's text and any speech, and returns the motion, which the server does not start by itself.
pub(crate) fn announce(cx: &mut Context<'_>, name: &str, speech: Option<&str>) -> Result<Motion, Failure> {
    let unknown = || Failure::Invalid(format!("There is no pose \"{name}\". /emotes lists them."));
    let (motion, text) = named(name).ok_or_else(unknown)?;
    let speech = speech.map(checked).transpose()?;
    cx.out.send(GameAction::SoulEmote { text: text.into() });
    if let Some(text) = speech {
        cx.out.send(GameAction::Talk { text });
    }
    Ok(motion)
}
