//! The server's check of the client's DAT files, which ACE calls DDD.

use crate::context::Context;
use arwic_dat::Role;
use arwic_protocol::{ClientMessage, DatFile, DatIterations, DatRevision};
use std::time::Duration;

/// How long the character list waits for a check to begin, since a server need not make one.
const START_TIMEOUT: Duration = Duration::from_secs(1);
/// How long it waits for a check that has begun to end.
const END_TIMEOUT: Duration = Duration::from_secs(3);
const ENGLISH: u32 = 1;
const FILES: [(Role, DatFile); 4] = [
    (Role::Portal, DatFile::PORTAL),
    (Role::Language, DatFile::LANGUAGE),
    (Role::Cell, DatFile::CELL),
    (Role::HighRes, DatFile::HIGH_RES),
];

/// None if the player does not have that file.
fn iteration(cx: &Context<'_>, role: Role) -> Option<u32> {
    let dats = cx.options.dats.as_ref()?;
    Some(dats.report(dats.archive(role)?.iterations())?.total)
}

#[derive(Debug, Default)]
pub(crate) struct DatCheck {
    /// The time from which the check counts as over.
    over_at: Option<Duration>,
    is_running: bool,
}

impl DatCheck {
    pub(super) fn is_over(&self, now: Duration) -> bool {
        self.over_at.is_some_and(|time| time <= now)
    }

    pub(super) fn on_character_list(&mut self, now: Duration) {
        self.over_at.get_or_insert(now + START_TIMEOUT);
    }

    pub(crate) fn on_interrogation(&mut self, cx: &mut Context<'_>) {
        let files = FILES.into_iter().filter_map(|(role, file)| {
            Some(DatIterations::complete(file, iteration(cx, role)?.try_into().ok()?))
        });
        cx.out.send(ClientMessage::DddInterrogationResponse {
            language: ENGLISH,
            files: files.collect(),
            files_without_keys: Some(Vec::new()),
            flags: Some(0),
        });
        self.is_running = true;
        self.over_at = Some(cx.now() + END_TIMEOUT);
    }

    /// What to add when the server ends the login during the check. ACE never names the iterations that it wants, so
    /// the player's are set beside retail's last, which most servers run.
    pub(super) fn explain_refusal(&self, cx: &Context<'_>) -> Option<String> {
        if !self.is_running {
            return None;
        }
        let own =
            Vec::from_iter(FILES.into_iter().filter_map(|(role, _)| Some((role, iteration(cx, role)?))));
        let differing =
            own.iter().filter(|(role, found)| *found != role.retail_iteration()).map(|(role, found)| {
                let (name, last) = (role.file_name(), role.retail_iteration());
                format!("{name} is at iteration {found}; the last retail one is {last}.")
            });
        let sentences = Vec::from_iter(differing);
        if !sentences.is_empty() {
            return Some(sentences.join(" "));
        }
        let all = Vec::from_iter(own.iter().map(|(role, found)| format!("{} {found}", role.file_name())));
        (!all.is_empty()).then(|| {
            format!(
                "Your files are at the last retail iterations ({}), so this server may need its own.",
                all.join(", ")
            )
        })
    }

    pub(crate) fn on_patch_offered(&mut self, cx: &mut Context<'_>, revisions: &[DatRevision]) {
        for (role, file) in FILES {
            let offered = revisions.iter().filter(|revision| revision.file == file);
            if let (Some(own), Some(newest)) = (iteration(cx, role), offered.map(|it| it.iteration).max()) {
                tracing::warn!(
                    "{} is at iteration {own} and the server's at {newest}. Arwic does not download the difference: some things may look wrong",
                    role.file_name()
                );
            }
        }
        self.on_end(cx);
    }

    pub(crate) fn on_end(&mut self, cx: &mut Context<'_>) {
        if std::mem::take(&mut self.is_running) {
            cx.out.send(ClientMessage::DddEnd);
        }
        self.over_at = Some(cx.now());
    }
}
