//! The window's frame: which screen shows, and what holds on all of them.

use crate::canvas::Canvas;
use crate::fly::Fly;
use crate::keys::{Action, Bindings};
use crate::link::{Link, Opening, session_options};
use crate::online::{Next, Online};
use crate::panels::{Notices, Options, Overlay};
use crate::screens::{self, Pick, StartScreen};
use crate::settings::{Settings, SettingsFile};
use crate::{Error, Launch, LocalWorld, Login, Start, dat_folder, folders, launch, screenshot};
use arwic_dat::Dats;
use egui::{Context, Ui, ViewportCommand};
use egui_wgpu::RenderState;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// How often a window that shows no world still looks at its connection and for Ctrl-C.
const IDLE_FRAME: Duration = Duration::from_millis(50);

pub(crate) enum Screen {
    Start,
    Opening(Opening),
    Online(Box<Online>),
    Fly(Box<Fly>),
}

/// The screen to begin on, and the start screen to come back to.
pub(crate) struct Beginning(Screen, StartScreen);

impl Screen {
    pub(crate) fn first(
        start: Start,
        launch: &Launch,
        dats: Option<Dats>,
        settings: &Settings,
    ) -> Result<Beginning, Error> {
        let login = if let Start::Server(login) = &start { login.clone() } else { Login::default() };
        let screen = match start {
            Start::Local(world) => Self::Opening(Opening::local(world, launch)),
            Start::Server(Login {
                address: Some(address),
                account: Some(account),
                password: Some(password),
                character,
            }) => {
                dats.iter().flat_map(dat_folder::outdated).for_each(|remark| tracing::warn!("{remark}"));
                let session = session_options(&account, launch::choice(character), dats);
                Self::Opening(Opening::server(address, password, session, launch))
            }
            Start::Server(_) => Self::Start,
            Start::Replay(capture) => {
                Self::Online(Box::new(Online::new(Link::replay(&capture, dats)?, launch)?))
            }
            Start::Fly(landblock) => {
                let dats = dats
                    .ok_or_else(|| Error::other("no DAT files to fly over: name their folder with --dats"))?;
                Self::Fly(Box::new(Fly::over(dats, landblock, launch)?))
            }
        };
        Ok(Beginning(screen, StartScreen::new(login, launch.dats.as_deref(), settings)))
    }
}

/// What every screen may use.
pub(crate) struct Shell {
    pub(crate) settings: Settings,
    pub(crate) canvas: Canvas,
    pub(crate) notices: Notices,
    pub(crate) options: Options,
}

pub(crate) struct Game {
    pub(crate) screen: Screen,
    pub(crate) shell: Shell,
    start: StartScreen,
    launch: Launch,
    file: Option<SettingsFile>,
    overlay: Overlay,
    /// Whether the command line's connection has yet to get anywhere.
    first_attempt: bool,
    /// Why the last connection failed: the program's own result.
    failure: Rc<Cell<Option<Error>>>,
    screenshots: (Sender<screenshot::Outcome>, Receiver<screenshot::Outcome>),
    full_screen: bool,
}

impl Game {
    pub(crate) fn new(
        context: &Context,
        gpu: &RenderState,
        Beginning(screen, start): Beginning,
        launch: Launch,
        file: Option<SettingsFile>,
        failure: Rc<Cell<Option<Error>>>,
    ) -> Self {
        let mut settings = file.as_ref().map(|file| file.settings().clone()).unwrap_or_default();
        settings.view = launch.view.unwrap_or(settings.view);
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.input_options.max_double_click_delay = 0.45;
        });
        let mut notices = Notices::default();
        if file.is_some() && settings.keys == Bindings::default() && matches!(screen, Screen::Opening(_)) {
            notices.tell("W, A, S and D move, a double click uses, and O lists the keys.");
        }
        Self {
            first_attempt: !matches!(screen, Screen::Start),
            full_screen: settings.full_screen,
            shell: Shell { settings, canvas: Canvas::new(gpu), notices, options: Options::default() },
            overlay: Overlay::default(),
            screenshots: channel(),
            screen,
            start,
            launch,
            file,
            failure,
        }
    }

    /// All that must go on while the window is hidden.
    pub(crate) fn tick(&mut self, context: &Context) {
        context.request_repaint_after(IDLE_FRAME);
        if self.launch.stop.load(Ordering::Relaxed) {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        if let Screen::Opening(opening) = &mut self.screen
            && let Some(link) = opening.poll()
        {
            match link.and_then(|link| Online::new(link, &self.launch)) {
                Ok(online) => self.screen = Screen::Online(Box::new(online)),
                Err(error) => self.fail(context, error),
            }
        }
        match &mut self.screen {
            Screen::Online(online) => match online.tick(&mut self.shell.notices) {
                Ok(()) => self.first_attempt &= !online.has_arrived(),
                Err(error) => self.fail(context, error),
            },
            Screen::Fly(fly) => fly.tick(&mut self.shell.notices),
            Screen::Start | Screen::Opening(_) => {}
        }
    }

    fn fail(&mut self, context: &Context, error: Error) {
        if std::mem::take(&mut self.first_attempt) && self.launch.from_terminal {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.start.complain(error.to_string());
        self.failure.set(Some(error));
        self.screen = Screen::Start;
    }

    pub(crate) fn frame(&mut self, ui: &mut Ui) {
        let began = Instant::now();
        self.shell.options.take_key(ui, &mut self.shell.settings.keys);
        let keys_free = !ui.ctx().text_edit_focused();
        self.window_keys(ui, keys_free);
        match self.show_screen(ui, keys_free) {
            Next::Stay => {}
            Next::StartScreen => (self.screen, self.first_attempt) = (Screen::Start, false),
            Next::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
        }

        let Shell { settings, canvas, notices, options } = &mut self.shell;
        options.show(ui, settings);
        if settings.overlay {
            let client =
                if let Screen::Online(online) = &self.screen { Some(&online.link.client) } else { None };
            self.overlay.show(ui, canvas, client);
        }
        for outcome in self.screenshots.1.try_iter() {
            match outcome {
                Ok(saved) => notices.tell(saved),
                Err(failed) => notices.warn(failed),
            }
        }
        notices.show(ui);
        self.apply_settings(ui.ctx());
        self.overlay.count_frame(began);
    }

    fn show_screen(&mut self, ui: &mut Ui, keys_free: bool) -> Next {
        match &mut self.screen {
            Screen::Start => {
                let opening = match self.start.show(ui, &mut self.shell) {
                    None => return Next::Stay,
                    Some(Pick::Quit) => return Next::Quit,
                    Some(Pick::Demo) => Opening::local(LocalWorld::default(), &self.launch),
                    Some(Pick::Server { address, password, session }) => {
                        Opening::server(address, password, *session, &self.launch)
                    }
                };
                self.failure.take();
                self.screen = Screen::Opening(opening);
                Next::Stay
            }
            Screen::Opening(opening) => screens::waiting(ui, &format!("Looking for {}", opening.name)),
            Screen::Online(online) => online.show(ui, &mut self.shell, keys_free),
            Screen::Fly(fly) => {
                fly.show(ui, &mut self.shell.canvas, &self.shell.settings, keys_free);
                Next::Stay
            }
        }
    }

    /// The keys that work on every screen. While a field has the keyboard, only those that type nothing.
    fn window_keys(&mut self, ui: &Ui, keys_free: bool) {
        let Shell { settings, options, .. } = &mut self.shell;
        let typed = !keys_free
            && ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_))));
        let pressed =
            [Action::FullScreen, Action::Overlay, Action::Options, Action::View, Action::Screenshot]
                .map(|action| !typed && ui.input(|input| settings.keys.pressed(input, action)));
        let [full_screen, overlay, open_options, view, screenshot] = pressed;
        settings.full_screen ^= full_screen;
        settings.overlay ^= overlay;
        options.open ^= open_options && keys_free;
        if view && keys_free {
            settings.view = settings.view.other();
        }
        if screenshot {
            screenshot::take(ui.ctx(), folders::screenshots(), self.screenshots.0.clone());
        }
    }

    fn apply_settings(&mut self, context: &Context) {
        let settings = &self.shell.settings;
        context.set_zoom_factor(settings.ui_scale);
        if std::mem::replace(&mut self.full_screen, settings.full_screen) != settings.full_screen {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(settings.full_screen));
        }
        // A slider that is still being dragged is not worth a write.
        if !context.input(|input| input.pointer.any_down())
            && let Some(Err(error)) = self.file.as_mut().map(|file| file.save(settings))
        {
            self.shell.notices.warn(error);
        }
    }
}

impl eframe::App for Game {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.tick(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self) {
        if let Screen::Online(online) = std::mem::replace(&mut self.screen, Screen::Start)
            && let Err(error) = online.close()
        {
            self.failure.set(Some(error));
        }
    }
}
