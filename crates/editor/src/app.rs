//! The editor in its window.

use crate::canvas::Canvas;
use crate::editor::{Editor, Next};
use crate::{Options, panels};
use arwic_terrain::{Map, MapError};
use egui::{Context, Ui, ViewportCommand};
use std::time::Duration;

pub(crate) struct App {
    pub(crate) editor: Editor,
    pub(crate) canvas: Canvas,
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
        let dropped =
            context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped.filter(|_| editor.dialog.is_none()) {
            editor.leave(Next::Open(path));
        }
        editor.poll();
        if editor.closing {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl App {
    /// One frame.
    pub(crate) fn show(&mut self, ui: &mut Ui) {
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
