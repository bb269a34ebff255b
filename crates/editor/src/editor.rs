//! The editor's state, and its comings and goings with files.

use crate::canvas::Canvas;
use crate::minimap::Minimap;
use crate::panels::{self, Dialog};
use crate::storage::{Storage, Written};
use crate::tools::Tools;
use crate::view::View;
use crate::workbench::{Aim, Workbench};
use crate::{Launcher, Options};
use arwic_terrain::{Map, MapError, StepLimit};
use arwic_world::Pack;
use egui::{Context, Ui, ViewportCommand};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

/// All that the window shows, and nothing of the GPU.
pub(crate) struct Editor {
    pub(crate) bench: Workbench,
    pub(crate) storage: Storage,
    pub(crate) view: View,
    pub(crate) shown: Shown,
    pub(crate) pack: Pack,
    pub(crate) step_limit: StepLimit,
    pub(crate) launcher: Launcher,
    pub(crate) aim: Option<Aim>,
    pub(crate) clipboard: Option<Map>,
    pub(crate) dialog: Option<Dialog>,
    /// The status bar's text, and whether it is bad news. It goes at the next stroke.
    pub(crate) notice: Option<(String, bool)>,
    pub(crate) minimap: Minimap,
    pub(crate) failures: (Sender<String>, Receiver<String>),
    /// What follows once the map is saved or given up.
    pub(crate) next: Option<Next>,
    closing: bool,
}

/// The aids drawn over the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shown {
    pub(crate) grid: bool,
    pub(crate) refused: bool,
    pub(crate) heights: bool,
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
        let bench = Workbench::new(Map::new(128, 128)?, Tools::default());
        let mut editor = Self {
            storage: Storage::new(path.clone(), Some(bench.document.revision())),
            view: View::home(bench.map()),
            bench,
            shown: Shown::default(),
            pack,
            step_limit,
            launcher,
            aim: None,
            clipboard: None,
            dialog: None,
            notice: None,
            minimap: Minimap::default(),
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

/// The editor in its window.
pub(crate) struct App {
    editor: Editor,
    canvas: Canvas,
    title: String,
}

impl App {
    pub(crate) fn new(
        options: Options,
        map: Option<Map>,
        gpu: &egui_wgpu::RenderState,
    ) -> Result<Self, MapError> {
        Ok(Self { editor: Editor::new(options, map)?, canvas: Canvas::new(gpu), title: String::new() })
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let editor = &mut self.editor;
        if context.input(|input| input.viewport().close_requested()) && !editor.closing {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            editor.leave(Next::Close);
        }
        editor.poll();
        if editor.closing {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let editor = &mut self.editor;
        let revision = editor.bench.document.revision();
        // Asked before the panels are, since Escape closes a menu or leaves a field and must do no more.
        let listening =
            editor.dialog.is_none() && !ui.ctx().any_popup_open() && !ui.ctx().text_edit_focused();
        panels::show(ui, editor);
        egui::CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, editor, listening));

        let context = ui.ctx();
        if revision != editor.bench.document.revision()
            || editor.closing
            || (editor.next.is_some() && editor.dialog.is_none())
        {
            context.request_repaint();
        } else if editor.storage.is_busy(&editor.bench.document) {
            context.request_repaint_after(Duration::from_millis(200));
        }
        let title =
            format!("{}{} - Arwic editor", if editor.is_saved() { "" } else { "*" }, editor.storage.name());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
