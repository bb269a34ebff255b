//! The book or sign that was read last, a page at a time. The player's own pages can be typed on.

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::widgets::list_height;
use arwic_client::{Book, Command, Event, PageEdit};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Align, Button, Frame, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};
use std::collections::BTreeMap;

const WIDTH: f32 = 340.0;

/// What has been typed on a page.
struct Draft {
    /// The page's text when the typing began. Once the server has another, the draft is over.
    saved: String,
    text: String,
}

#[derive(Default)]
pub(super) struct BookPanel {
    book: ObjectId,
    page: u32,
    /// They outlast the window, so that closing it loses nothing.
    drafts: BTreeMap<(ObjectId, u32), Draft>,
    /// The page that has been asked for, to turn to when it is there.
    added: Option<u32>,
    /// The page whose text has been asked for.
    requested: Option<u32>,
    is_deleting: bool,
}

impl Panel for BookPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Event(|event| matches!(event, Event::Book(_)));
        Some(Window { title: "Reading", position: [0.0, 0.21], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(book) = hud.session().book() else { return hud.windows().close("Reading") };
        if book.id != self.book {
            *self = Self { book: book.id, drafts: std::mem::take(&mut self.drafts), ..Self::default() };
        }
        let count = book.pages.len() as u32;
        self.page =
            self.added.take_if(|page| *page < count).unwrap_or(self.page).min(count.saturating_sub(1));
        crate::widgets::set_width(ui, WIDTH);
        let title = ui.add(Label::new(RichText::new(&book.name).color(theme::GOLD)).truncate());
        if !book.inscription.is_empty() {
            let inscription = format!("“{}” {}", book.inscription, book.scribe);
            title.on_hover_text(&inscription);
            ui.add(Label::new(RichText::new(inscription.replace('\n', " ")).weak()).truncate());
        }
        let is_carried = hud.session().carries(book.id);
        let height = list_height(ui, 260.0, 270.0);
        Frame::new().fill(theme::WELL).corner_radius(3).inner_margin(8).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt((book.id, self.page)).auto_shrink(false);
            area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
                self.page_text(ui, hud, book, is_carried, height);
            });
        });
        self.page_turner(ui, hud, book);
        if is_carried {
            self.edit_buttons(ui, hud, book);
        }
    }
}

impl BookPanel {
    fn page_text(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, book: &Book, is_carried: bool, height: f32) {
        let Some(page) = book.pages.get(self.page as usize) else {
            ui.weak("It has no pages.");
            return;
        };
        let Some(saved) = &page.text else {
            if is_carried && self.requested.replace(self.page) != Some(self.page) {
                hud.send(Command::ReadPage { book: book.id, page: self.page });
            }
            ui.weak("The server has not sent this page.");
            return;
        };
        if !(page.writable && is_carried) {
            ui.label(saved.trim());
            return;
        }
        let key = (book.id, self.page);
        let draft = self.drafts.remove(&key).filter(|draft| draft.saved == *saved);
        let mut text = draft.map_or_else(|| saved.clone(), |draft| draft.text);
        let field = TextEdit::multiline(&mut text)
            .id(egui::Id::unique(("page", key)))
            .frame(Frame::NONE)
            .hint_text("Write here")
            .char_limit(book.max_page_length as usize)
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .min_size(vec2(0.0, height));
        ui.add(field).accessible_name("Page text");
        if text != *saved {
            self.drafts.insert(key, Draft { saved: saved.clone(), text });
        }
    }

    fn save(&self, hud: &mut Hud<'_>) {
        if let Some(draft) = self.drafts.get(&(self.book, self.page)) {
            let edit = PageEdit::Write { page: self.page, text: draft.text.clone() };
            hud.send(Command::EditBook { book: self.book, edit });
        }
    }

    /// Leaving a page saves it.
    fn page_turner(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, book: &Book) {
        let Some(page) = book.pages.get(self.page as usize) else { return };
        let next = Some(self.page + 1).filter(|next| (*next as usize) < book.pages.len());
        ui.horizontal(|ui| {
            let mut turned_to = None;
            let mut turn = |ui: &mut Ui, label: &str, name: &str, to: Option<u32>| {
                if ui.add_enabled(to.is_some(), Button::new(label)).accessible_name(name).clicked() {
                    turned_to = to;
                }
            };
            if book.pages.len() > 1 {
                turn(ui, " < ", "Previous page", self.page.checked_sub(1));
                turn(ui, " > ", "Next page", next);
            }
            ui.label(format!("Page {} of {}", self.page + 1, book.pages.len()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&page.author).weak()).truncate());
            });
            if let Some(page) = turned_to {
                self.save(hud);
                self.page = page;
                self.is_deleting = false;
            }
        });
    }

    fn edit_buttons(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, book: &Book) {
        let is_writable = book.pages.get(self.page as usize).is_some_and(|page| page.writable);
        let has_room = book.pages.len() < book.max_pages as usize;
        if self.is_deleting && is_writable {
            ui.horizontal(|ui| self.confirm_deletion(ui, hud));
        } else if is_writable || has_room {
            ui.horizontal(|ui| {
                let draft = self.drafts.get(&(book.id, self.page));
                if is_writable && ui.add_enabled(draft.is_some(), Button::new("Save page")).clicked() {
                    self.save(hud);
                }
                if has_room && ui.button("Add page").clicked() {
                    self.save(hud);
                    self.added = Some(book.pages.len() as u32);
                    hud.send(Command::EditBook { book: book.id, edit: PageEdit::Add });
                }
                self.is_deleting =
                    is_writable && ui.button("Delete").accessible_name("Delete page").clicked();
                if let Some(draft) = draft {
                    ui.weak(format!("{} / {}", draft.text.chars().count(), book.max_page_length));
                }
            });
        }
    }

    fn confirm_deletion(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        ui.label("Delete this page?");
        if ui.button("Delete it").clicked() {
            // The later pages get other numbers, and were saved as they were left.
            self.drafts.retain(|&(book, page), _| book != self.book || page < self.page);
            hud.send(Command::EditBook { book: self.book, edit: PageEdit::Delete { page: self.page } });
            self.is_deleting = false;
        }
        self.is_deleting &= !ui.button("Keep it").clicked();
    }
}
