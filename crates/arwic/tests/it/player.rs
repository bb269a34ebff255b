//! What a player does in the game's window.

use crate::support::{Home, eventually};
use crate::window::Window;

impl Home {
    /// Gives the game settings that keep a software renderer quick, unless pictures are wanted.
    pub(crate) fn draw_cheaply(&self) {
        let file = self.path().join("config/arwic/settings.toml");
        if !file.exists() {
            let settings = match std::env::var_os("ARWIC_KEEP_PICTURES") {
                Some(_) => "auto_quality = false\n",
                None => "world_scale = 0.25\nshadows = false\nview_distance = 1\n",
            };
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, format!("{settings}hints = false\n")).unwrap();
        }
    }
}

impl Window {
    /// Runs `arwic ARGS`, and waits for the world.
    pub(crate) fn play(home: &Home, args: &[&str]) -> Self {
        home.draw_cheaply();
        let window = Self::open(home, args);
        window.arrive();
        window
    }

    /// Waits for the world, and closes the greeting of a first login, which comes before the chat's welcome.
    pub(crate) fn arrive(&self) {
        self.wait_for("Radar");
        self.wait_for("Welcome to");
        self.settle();
        if self.find("Close window").is_some() {
            self.click("OK");
        }
    }

    /// Enters a line in the chat.
    pub(crate) fn chat(&self, line: &str) {
        self.key("Return");
        self.type_text(line);
        self.key("Return");
    }

    /// The tile that the radar names.
    pub(crate) fn tile(&self) -> (i32, i32) {
        eventually("the radar to name a tile", || {
            let read = |name: &str| {
                let (x, y) = name.strip_prefix("Tile ")?.split_once(", ")?;
                x.parse().ok().zip(y.parse().ok())
            };
            self.widgets().iter().find_map(|(name, _)| read(name))
        })
    }

    /// Holds a key until the player's tile is as wanted. The slower the frames, the further the player overshoots.
    pub(crate) fn hold_until(&self, key: &str, wanted: impl Fn((i32, i32)) -> bool) {
        self.display.xdotool(&["keydown", key]);
        eventually("the player to arrive", || wanted(self.tile()).then_some(()));
        self.input(&["keyup", key]);
    }

    /// Drags one named widget onto another.
    pub(crate) fn drag_onto(&self, from: &str, onto: &str) {
        self.drag(self.spot(from), self.spot(onto));
    }

    /// Closes the game as Ctrl-C does.
    pub(crate) fn quit(mut self) {
        self.program.signal("INT");
        assert_eq!(self.program.finish(), Some(0));
    }
}
