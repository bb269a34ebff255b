//! Runs the whole game on the fake backends and a virtual clock, so that a test decides what each frame receives.

use super::fakes::{Fake, Record};
use crate::app::{Game, Screen, Startup};
use crate::screens::{Login, StartScreen};
use crate::settings::SavedSettings;
use arwic_client::{Session, State};
use arwic_ui::Offscreen;
use egui::{
    ColorImage, Context, CursorGrab, Event, FullOutput, Key, PointerButton, Pos2, RawInput, ViewportCommand,
    pos2,
};
use std::cell::RefMut;
use std::sync::Arc;
use std::time::Duration;

const FRAME_TIME: Duration = Duration::from_millis(100);
/// Settings that keep a software renderer quick, and the screen clear.
const SETTINGS: &str = "world_scale = 0.2\nshadows = false\nview_distance = 1\nhints = false\n";

/// Plays the window's part: it supplies each frame's input and time, and takes its output.
#[derive(Default)]
struct FakeWindow {
    time: f64,
    events: Vec<Event>,
    /// The name and centre of each widget in the last frame.
    widgets: Vec<(String, Pos2)>,
    /// All the text that the last frame showed, in fields too.
    text: String,
    /// Each text that the last frame painted, with the colour of its start.
    colours: Vec<(String, egui::Color32)>,
    grab: CursorGrab,
    /// The way of holding the pointer that this system does not have.
    refused_grab: Option<CursorGrab>,
}

impl egui::Plugin for FakeWindow {
    fn debug_name(&self) -> &'static str {
        "fake window"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        input.time = Some(self.time);
        // A real window has fewer points as the interface grows.
        input.screen_rect = input.screen_rect.map(|pixels| pixels / context.zoom_factor());
        input.events.append(&mut self.events);
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        self.widgets.clear();
        self.text.clear();
        self.colours = Vec::from_iter(output.shapes.iter().filter_map(|clipped| {
            let egui::Shape::Text(text) = &clipped.shape else { return None };
            Some((text.galley.text().to_owned(), text.galley.job.sections.first()?.format.color))
        }));
        for (_, node) in &output.platform_output.accesskit_update.as_ref().unwrap().nodes {
            self.text.extend(node.value());
            let name = if node.role() == egui::Role::Label { node.value() } else { node.label() };
            if let Some((name, bounds)) = name.zip(node.bounds()) {
                let centre = pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0);
                self.widgets.push((name.to_owned(), centre));
            }
        }
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            match command {
                ViewportCommand::Screenshot(callback) => {
                    callback.clone().complete(Arc::new(ColorImage::filled([3, 2], egui::Color32::RED)));
                }
                &ViewportCommand::CursorGrab(grab) if Some(grab) != self.refused_grab => self.grab = grab,
                _ => {}
            }
        }
    }
}

pub(super) struct Harness {
    pub(super) game: Game,
    window: Offscreen,
    fake: Fake,
}

impl Harness {
    /// The game at its start screen.
    pub(super) fn start() -> Self {
        Self::start_with(SETTINGS)
    }

    /// The game at its start screen, with this as the whole of its settings file.
    pub(super) fn start_with(settings: &str) -> Self {
        let mut fake = Fake::default();
        fake.0.borrow_mut().settings = Some(settings.into());
        let window = Offscreen::new([1280, 720]).unwrap();
        window.context().enable_accesskit();
        // This is added before the game's own plugins, so that they see the input that it supplies.
        window.context().add_plugin(FakeWindow::default());
        let saved = SavedSettings::load(&mut fake).unwrap();
        let startup = Startup {
            screen: Screen::Start,
            start_screen: StartScreen::new(Login::default(), None, saved.get(), &fake),
            settings: Some(saved),
            view: None,
            quit_on_failure: false,
        };
        let game = Game::new(window.context(), window.gpu(), fake.platform(), startup);
        Self { game, window, fake }
    }

    /// The game with a new character in the world.
    pub(super) fn in_world() -> Self {
        Self::start().enter_world()
    }

    /// The same, with more lines in the settings.
    pub(super) fn in_world_with(settings: &str) -> Self {
        Self::start_with(&format!("{SETTINGS}{settings}")).enter_world()
    }

    /// Goes from the start screen into the demo.
    pub(super) fn enter_world(mut self) -> Self {
        self.click("Play the demo world");
        self.wait_for("Radar");
        self.run_until("the player to arrive", |harness| {
            harness.session().state() == State::InWorld && !harness.session().in_portal_space()
        });
        self
    }

    pub(super) fn record(&self) -> RefMut<'_, Record> {
        self.fake.0.borrow_mut()
    }

    pub(super) fn session(&mut self) -> &Session {
        self.game.online().unwrap().connection().session()
    }

    pub(super) fn refuse_grab(&self, grab: Option<CursorGrab>) {
        self.window.context().with_plugin(|window: &mut FakeWindow| window.refused_grab = grab);
    }

    /// How the window holds the pointer.
    pub(super) fn grab(&self) -> CursorGrab {
        self.window.context().with_plugin(|window: &mut FakeWindow| window.grab).unwrap()
    }

    /// Where the window or floating panel with this name is.
    pub(super) fn area(&self, name: &str) -> egui::Rect {
        self.window.context().memory(|memory| memory.area_rect(egui::Id::unique(name))).unwrap()
    }

    pub(super) fn screen(&self) -> egui::Rect {
        self.window.context().content_rect()
    }

    /// Runs one frame, which receives all of `events`.
    pub(super) fn frame(&mut self, events: Vec<Event>) {
        self.record().now += FRAME_TIME;
        let time = self.record().now.as_secs_f64();
        self.window.context().with_plugin(|window: &mut FakeWindow| {
            window.time = time;
            window.events = events;
        });
        self.game.tick(self.window.context());
        self.window.frame(|ui| self.game.frame(ui));
    }

    /// Lets time pass without drawing, as in a hidden window, and then draws until the layout has settled.
    pub(super) fn pass(&mut self, time: Duration) {
        for _ in 0..time.div_duration_f32(FRAME_TIME) as u32 {
            self.record().now += FRAME_TIME;
            self.game.tick(self.window.context());
        }
        for _ in 0..3 {
            self.frame(Vec::new());
        }
    }

    /// Runs frames until `done` holds, for at most a minute of virtual time.
    #[track_caller]
    pub(super) fn run_until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..600 {
            if done(self) {
                return;
            }
            self.frame(Vec::new());
        }
        panic!("gave up waiting for {what}; the last frame held {:?}", self.widgets());
    }

    fn widgets(&self) -> Vec<(String, Pos2)> {
        self.window.context().with_plugin(|window: &mut FakeWindow| window.widgets.clone()).unwrap()
    }

    /// Whether the last frame showed `text`, in a label or in a field.
    pub(super) fn shows(&self, text: &str) -> bool {
        self.window.context().with_plugin(|window: &mut FakeWindow| window.text.contains(text)).unwrap()
    }

    /// The colour in which the last frame painted this text.
    pub(super) fn colour_of(&self, text: &str) -> egui::Color32 {
        let find =
            |window: &mut FakeWindow| window.colours.iter().find(|(found, _)| found == text).unwrap().1;
        self.window.context().with_plugin(find).unwrap()
    }

    /// How many widgets in the last frame have `text` in their name.
    pub(super) fn count(&self, text: &str) -> usize {
        self.widgets().iter().filter(|(name, _)| name.contains(text)).count()
    }

    #[track_caller]
    pub(super) fn wait_for(&mut self, text: &str) {
        self.run_until(text, |harness| harness.count(text) > 0);
    }

    /// The centre of the widget with this name, or else of one whose name holds it, once the layout has settled.
    #[track_caller]
    pub(super) fn find(&mut self, name: &str) -> Pos2 {
        self.wait_for(name);
        self.pass(Duration::ZERO);
        let widgets = self.widgets();
        let exact = widgets.iter().find(|(found, _)| found == name);
        exact.or_else(|| widgets.iter().find(|(found, _)| found.contains(name))).unwrap().1
    }

    /// The names of the widgets that are level with a widget and at most 330 points to its left, in order.
    #[track_caller]
    pub(super) fn row_of(&mut self, name: &str) -> Vec<String> {
        let end = self.find(name);
        let mut row = self.widgets();
        row.retain(|(_, centre)| {
            (centre.y - end.y).abs() < 4.0 && (0.0..330.0).contains(&(end.x - centre.x))
        });
        row.retain(|(name, _)| !name.starts_with("In view"));
        row.sort_by(|(_, one), (_, other)| one.x.total_cmp(&other.x));
        row.into_iter().map(|(name, _)| name).collect()
    }

    #[track_caller]
    pub(super) fn click(&mut self, name: &str) {
        self.click_and(name, Vec::new());
    }

    /// Clicks a widget. The frame that receives the release receives `more` too.
    #[track_caller]
    pub(super) fn click_and(&mut self, name: &str, more: Vec<Event>) {
        let pos = self.find(name);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        self.frame(vec![Event::PointerMoved(pos)]);
        self.frame(vec![button(true)]);
        self.frame([vec![button(false)], more].concat());
        self.pass(Duration::ZERO);
    }

    #[track_caller]
    pub(super) fn right_click(&mut self, name: &str) {
        let pos = self.find(name);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Default::default(),
        };
        for event in [Event::PointerMoved(pos), button(true), button(false)] {
            self.frame(vec![event]);
        }
        self.pass(Duration::ZERO);
    }

    /// Drags with the left button.
    pub(super) fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let [start, half_way, end] = [from, from.lerp(to, 0.5), to].map(Event::PointerMoved);
        for event in [start, button(from, true), half_way, end, button(to, false)] {
            self.frame(vec![event]);
        }
        self.pass(Duration::ZERO);
    }

    /// Sends all the keys of `text` in one frame, and runs enough frames to take them in.
    pub(super) fn type_at_once(&mut self, text: &str) {
        self.frame(keys(text));
        self.pass(Duration::ZERO);
    }

    pub(super) fn press(&mut self, key: Key) {
        self.frame(vec![key_event(key, true), key_event(key, false)]);
        self.pass(Duration::ZERO);
    }
}

/// The events of typing `text`, in which a line break is Enter and a tab is Tab.
pub(super) fn keys(text: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for letter in text.chars() {
        let key = match letter {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            _ => Key::from_name(&letter.to_string()).unwrap(),
        };
        events.push(key_event(key, true));
        if !letter.is_control() {
            events.push(Event::Text(letter.into()));
        }
        events.push(key_event(key, false));
    }
    events
}

pub(super) fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Default::default() }
}
