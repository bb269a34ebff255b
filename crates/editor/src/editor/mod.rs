//! The editor's state, and its comings and goings with files.

use crate::minimap::Minimap;
use crate::panels::Dialog;
use crate::storage::{Storage, Written};
use crate::thumbnails::Thumbnails;
use crate::tools::Tools;
use crate::view::View;
use crate::workbench::{Aim, Workbench};
use crate::{Launcher, Options};
use arwic_terrain::{Map, MapError};
use arwic_world::Pack;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

/// All that the window shows, and nothing of the GPU.
pub(crate) struct Editor {
    pub(crate) bench: Workbench,
    pub(crate) storage: Storage,
    pub(crate) view: View,
    pub(crate) shown: Shown,
    pub(crate) pack: Pack,
    pub(crate) launcher: Launcher,
    pub(crate) aim: Option<Aim>,
    pub(crate) clipboard: Option<Map>,
    pub(crate) dialog: Option<Dialog>,
    /// The status bar's text, and whether it is bad news. It goes at the next stroke.
    pub(crate) notice: Option<(String, bool)>,
    pub(crate) minimap: Minimap,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) failures: (Sender<String>, Receiver<String>),
    /// What follows once the map is saved or given up.
    pub(crate) next: Option<Next>,
    pub(crate) closing: bool,
}

/// The aids drawn over the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shown {
    pub(crate) grid: bool,
    pub(crate) refused: bool,
    pub(crate) heights: bool,
    pub(crate) contours: bool,
    /// The Z between two contour lines.
    pub(crate) interval: i32,
    pub(crate) objects: bool,
    /// Whether roofs and trees give way to the cursor.
    pub(crate) see_through: bool,
}

impl Default for Shown {
    fn default() -> Self {
        Self {
            grid: false,
            refused: false,
            heights: false,
            contours: false,
            interval: 8,
            objects: true,
            see_through: true,
        }
    }
}

/// A way of leaving the current map.
pub(crate) enum Next {
    Close,
    Open(PathBuf),
    /// A dialog that leads to another map.
    Show(Dialog),
}

impl Editor {
    /// With no map, it offers to make one.
    pub(crate) fn new(
        Options { path, pack, step_limit, at, launcher }: Options,
        map: Option<Map>,
    ) -> Result<Self, MapError> {
        let bench = Workbench::new(Map::new(128, 128)?, Tools { step_limit, ..Tools::default() });
        let mut editor = Self {
            storage: Storage::new(path.clone(), Some(bench.document.revision())),
            view: View::home(bench.map()),
            bench,
            shown: Shown::default(),
            pack,
            launcher,
            aim: None,
            clipboard: None,
            dialog: None,
            notice: None,
            minimap: Minimap::default(),
            thumbnails: Thumbnails::default(),
            failures: channel(),
            next: None,
            closing: false,
        };
        match map {
            Some(map) => editor.take_up(map, path),
            None => {
                let new = || Dialog::New { path: path.to_string_lossy().into(), size: [128; 2] };
                editor.dialog = Some(editor.storage.left_behind(None).map_or_else(new, Dialog::Recover));
            }
        }
        if let Some(at) = at {
            editor.view.look_at(editor.bench.map(), at.as_vec2());
        }
        Ok(editor)
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.storage.is_saved(&self.bench.document)
    }

    pub(crate) fn say(&mut self, text: impl ToString) {
        self.notice = Some((text.to_string(), false));
    }

    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.notice = Some((text.to_string(), true));
    }

    pub(crate) fn show(&mut self, dialog: Dialog) {
        self.bench.release();
        self.dialog = Some(dialog);
    }

    /// Starts on a map that `path` holds, dropping the current one.
    pub(crate) fn take_up(&mut self, map: Map, path: PathBuf) {
        self.storage.abandon(&self.bench.document);
        self.replace_map(map);
        self.storage = Storage::new(path, Some(self.bench.document.revision()));
        self.dialog = self.storage.left_behind(Some(self.bench.map())).map(Dialog::Recover);
        if let Err(error) = self.pack.kinds().check(self.bench.map()) {
            self.warn(error);
        }
    }

    /// Puts another map in the place of this one, unsaved and with no history.
    pub(crate) fn replace_map(&mut self, map: Map) {
        self.bench = Workbench::new(map, self.bench.tools.clone());
        self.view.go_home(self.bench.map());
        (self.minimap, self.aim, self.notice) = (Minimap::default(), None, None);
    }

    pub(crate) fn open(&mut self, path: &Path) -> Result<(), MapError> {
        Map::load(path).map(|map| self.take_up(map, path.into()))
    }

    pub(crate) fn save(&mut self) {
        if self.storage.changed_on_disk() {
            self.show(Dialog::Conflict)
        } else {
            self.save_to(self.storage.path().into())
        }
    }

    pub(crate) fn save_to(&mut self, path: PathBuf) {
        self.bench.release();
        self.storage.save(&self.bench.document, path);
        self.say("Saving…");
    }

    /// Goes on to `next`, but asks first if there is unsaved work.
    pub(crate) fn leave(&mut self, next: Next) {
        self.bench.release();
        self.next = Some(next);
        if !self.is_saved() && !self.storage.is_saving() {
            self.show(Dialog::Unsaved);
        }
    }

    /// Does what was waiting for the map to be saved or given up. The map stays until another takes its place.
    pub(crate) fn go_on(&mut self) {
        match self.next.take() {
            Some(Next::Close) => {
                self.storage.abandon(&self.bench.document);
                self.closing = true;
            }
            Some(Next::Open(path)) => self.open(&path).unwrap_or_else(|error| self.warn(error)),
            Some(Next::Show(dialog)) => self.show(dialog),
            None => {}
        }
    }

    /// Takes in what has happened on other threads.
    pub(crate) fn poll(&mut self) {
        match self.storage.poll(&self.bench.document, self.bench.gesture.is_none()) {
            Some(Written::Saved) => self.say(format!("Saved {}.", self.storage.name())),
            Some(Written::NotSaved(error)) => {
                self.warn("The map is not saved.");
                self.show(Dialog::NotSaved(error.to_string()));
            }
            Some(Written::NoRecovery(error)) => self.warn(format!("A crash would lose your work: {error}")),
            None => {}
        }
        if let Ok(failure) = self.failures.1.try_recv() {
            self.warn(failure);
        }
        if self.next.is_some() && self.dialog.is_none() && !self.storage.is_saving() {
            if self.is_saved() { self.go_on() } else { self.show(Dialog::Unsaved) }
        }
    }
}

impl Drop for Editor {
    /// Every way out but "Discard" keeps unsaved work: a panic, a lost display, a failed GPU.
    fn drop(&mut self) {
        self.bench.document.finish();
        self.storage.rescue(&self.bench.document);
    }
}
