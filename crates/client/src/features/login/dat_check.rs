//! The server's check of the client's DAT files, which ACE calls DDD.

use crate::context::Context;
use arwic_dat::Role;
use arwic_protocol::{ClientMessage, DatFile, DatIterations};
use std::time::Duration;

/// How long the character list waits for a check to begin, since a server need not make one.
const START_TIMEOUT: Duration = Duration::from_secs(1);
/// How long it waits for a check that has begun to end.
const END_TIMEOUT: Duration = Duration::from_secs(3);
const ENGLISH: u32 = 1;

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
        let roles = [
            (Role::Portal, DatFile::PORTAL),
            (Role::Language, DatFile::LANGUAGE),
            (Role::Cell, DatFile::CELL),
            (Role::HighRes, DatFile::HIGH_RES),
        ];
        let files = roles.into_iter().filter_map(|(role, file)| {
            let dats = cx.options.dats.as_ref()?;
            let total = dats.report(dats.archive(role)?.iterations())?.total;
            Some(DatIterations::complete(file, total.try_into().ok()?))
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

    pub(crate) fn on_patch_offered(&mut self, cx: &mut Context<'_>) {
        tracing::warn!(
            "the server has newer DAT records, which Arwic does not download: some things may look wrong"
        );
        self.on_end(cx);
    }

    pub(crate) fn on_end(&mut self, cx: &mut Context<'_>) {
        if std::mem::take(&mut self.is_running) {
            cx.out.send(ClientMessage::DddEnd);
        }
        self.over_at = Some(cx.now());
    }
}
