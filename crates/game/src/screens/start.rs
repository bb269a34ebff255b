//! The start screen: the demo, a saved server or an address.

use super::browser::{Browsed, Browser, Wanted};
use crate::app::Shell;
use crate::link::session_options;
use crate::settings::Settings;
use crate::{Login, dat_folder, folders, launch};
use arwic_dat::Dats;
use arwic_net::{ServerAddress, ServerEntry, ServerList};
use arwic_ui::theme;
use arwic_wire::Password;
use egui::{Button, Grid, Key, Response, RichText, ScrollArea, TextEdit, Ui};
use std::path::Path;

pub(crate) enum Pick {
    Demo,
    Server { address: ServerAddress, password: Password, session: Box<arwic_client::Options> },
    Quit,
}

/// What the DAT folder's field names.
enum Folder {
    Unnamed,
    Broken(String),
    Open { dats: Dats, outdated: Vec<String> },
}

impl Folder {
    fn check(text: &str) -> Self {
        match (!text.trim().is_empty()).then(|| Dats::open(dat_folder::typed_path(text))) {
            None => Self::Unnamed,
            Some(Err(error)) => Self::Broken(error.to_string()),
            Some(Ok(dats)) => Self::Open { outdated: dat_folder::outdated(&dats), dats },
        }
    }
}

pub(crate) struct StartScreen {
    address: String,
    account: String,
    password: String,
    character: Option<String>,
    folder_text: String,
    folder: Folder,
    complaint: Option<String>,
    browser: Option<Browser>,
}

impl StartScreen {
    pub(crate) fn new(login: Login, dats: Option<&Path>, settings: &Settings) -> Self {
        let folder_text = dats.map(|folder| folder.display().to_string()).unwrap_or_default();
        Self {
            address: login.address.map_or_else(|| settings.address.clone(), |address| address.to_string()),
            account: login.account.unwrap_or_else(|| settings.account.clone()),
            password: login.password.map(|password| password.expose().to_owned()).unwrap_or_default(),
            character: login.character,
            folder: Folder::check(&folder_text),
            folder_text,
            complaint: None,
            browser: None,
        }
    }

    /// Shows why the last attempt failed.
    pub(crate) fn complain(&mut self, reason: String) {
        self.complaint = Some(reason);
    }

    pub(crate) fn show(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Pick> {
        let pick = super::card(ui, "start", 470.0, |ui| {
            super::title(ui, "Arwic", 38.0);
            let demo = Button::new(RichText::new("Play the demo world").font(theme::heading_font(16.0)));
            let mut pick = ui.add_sized([ui.available_width(), 36.0], demo).clicked().then_some(Pick::Demo);
            ui.add_space(8.0);
            ui.colored_label(theme::GOLD, "Or join a server");
            self.saved_servers(ui, &mut shell.settings);
            let entered = self.form(ui);
            self.remarks(ui);
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                if ui.button(RichText::new("Connect").color(theme::GOLD)).clicked() || entered {
                    pick = self.connect(&mut shell.settings).map_err(|reason| self.complain(reason)).ok();
                }
                if ui.button("Import a server list").clicked() {
                    self.browser = Some(Browser::at(&folders::home(), Wanted::ServerList));
                }
                shell.options.open ^= ui.button("Options").clicked();
                if ui.button("Quit").clicked() {
                    pick = Some(Pick::Quit);
                }
            });
            pick
        });
        self.browse(ui, shell);
        self.complaint.take_if(|_| pick.is_some());
        pick
    }

    fn saved_servers(&mut self, ui: &mut Ui, settings: &mut Settings) {
        ScrollArea::vertical().max_height(104.0).auto_shrink([false, true]).show(ui, |ui| {
            settings.servers.retain(|server| {
                ui.horizontal(|ui| {
                    let address = server.address();
                    let row = Button::selectable(self.address == address, &server.name)
                        .right_text(RichText::new(&address).weak());
                    if ui.add_sized([ui.available_width() - 34.0, 20.0], row.truncate()).clicked() {
                        self.address = address;
                    }
                    !ui.small_button("×").on_hover_text("Forget this server").clicked()
                })
                .inner
            });
        });
    }

    /// Tells whether Enter was pressed in it.
    fn form(&mut self, ui: &mut Ui) -> bool {
        fn field(ui: &mut Ui, name: &str, edit: TextEdit<'_>) -> Response {
            ui.label(name);
            let response = ui.add(edit.desired_width(300.0).char_limit(1024).min_size([300.0, 0.0].into()));
            response.accessible_name(format!("{name} field"))
        }
        let shown = Grid::new("login").show(ui, |ui| {
            let fields = [
                ("Address", TextEdit::singleline(&mut self.address).hint_text("host or host:port")),
                ("Account", TextEdit::singleline(&mut self.account)),
                (
                    "Password",
                    TextEdit::singleline(&mut self.password).password(true).hint_text("never saved"),
                ),
            ];
            let mut left_a_field = false;
            for (name, edit) in fields {
                left_a_field |= field(ui, name, edit).lost_focus();
                ui.end_row();
            }
            if field(ui, "DAT folder", TextEdit::singleline(&mut self.folder_text)).changed() {
                self.folder = Folder::check(&self.folder_text);
            }
            if ui.button("Browse").clicked() {
                let typed = Some(dat_folder::typed_path(&self.folder_text)).filter(|folder| folder.is_dir());
                self.browser = Some(Browser::at(&typed.unwrap_or_else(folders::home), Wanted::DatFolder));
            }
            left_a_field
        });
        shown.inner && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn remarks(&self, ui: &mut Ui) {
        match &self.folder {
            Folder::Unnamed => {
                _ = ui.weak("An ACE server needs your own DAT files. An Arwic server sends its world.")
            }
            Folder::Broken(reason) => _ = ui.colored_label(theme::BAD, reason),
            Folder::Open { outdated, .. } if outdated.is_empty() => {
                _ = ui.colored_label(theme::GOOD, "The DAT files are up to date.")
            }
            Folder::Open { outdated, .. } => {
                outdated.iter().for_each(|remark| _ = ui.colored_label(theme::GOLD, remark))
            }
        }
        if let Some(complaint) = &self.complaint {
            ui.colored_label(theme::BAD, complaint);
        }
    }

    fn connect(&self, settings: &mut Settings) -> Result<Pick, String> {
        let address: ServerAddress =
            self.address.parse().map_err(|cause| format!("That is no address: {cause}."))?;
        let (server, account) = (ServerEntry::new("", address.clone()), self.account.trim());
        if account.is_empty() || self.password.is_empty() {
            return Err(
                "Give an account and a password. On most servers, a first login makes the account.".into()
            );
        }
        let dats = match &self.folder {
            Folder::Broken(_) => return Err("Choose another DAT folder, or clear that field.".into()),
            Folder::Unnamed => None,
            Folder::Open { dats, .. } => Some(dats.clone()),
        };
        settings.dats =
            dats.as_ref().and_then(|_| std::path::absolute(dat_folder::typed_path(&self.folder_text)).ok());
        (settings.address, settings.account) = (server.address(), account.to_owned());
        if settings.servers.iter().all(|saved| saved.address() != settings.address) {
            settings.save_server(server);
        }
        let session = Box::new(session_options(account, launch::choice(self.character.clone()), dats));
        Ok(Pick::Server { address, password: self.password.clone().into(), session })
    }

    fn browse(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(browser) = &mut self.browser else { return };
        match (browser.show(ui), browser.wanted) {
            (Browsed::Pending, _) => return,
            (Browsed::Cancelled, _) => {}
            (Browsed::Picked(folder), Wanted::DatFolder) => {
                self.folder_text = folder.display().to_string();
                self.folder = Folder::check(&self.folder_text);
            }
            (Browsed::Picked(file), Wanted::ServerList) => match ServerList::read(&file) {
                Ok(list) => {
                    list.skipped.iter().for_each(|cause| shell.notices.warn(format!("Left out {cause}")));
                    list.servers.into_iter().for_each(|server| shell.settings.save_server(server));
                }
                Err(error) => self.complain(error.to_string()),
            },
        }
        self.browser = None;
    }
}
