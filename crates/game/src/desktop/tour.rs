//! The demo with no window: the same game, given its commands by a script.

use super::connection::LocalWorld;
use super::launch::{Launch, Start};
use super::recorder::Recorder;
use crate::app::Game;
use crate::error::Error;
use arwic_client::{Command, Item, Keys, Kind, MoveCommand, Session, State};
use arwic_dat::Wave;
use arwic_ui::Offscreen;
use image::RgbaImage;
use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const SIZE: [u32; 2] = [1280, 720];
/// The heading that shows the village and the mountain.
const PICTURE_HEADING: f32 = 354.0;
/// How much longer a tour that lingers walks. It stands for twice that at its start and at its end.
const LINGER: Duration = Duration::from_secs(1);
/// How long any one step may take.
const STEP_TIMEOUT: Duration = Duration::from_secs(60);

/// What happened on a [`tour`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Tour {
    /// The character's name.
    pub character: String,
    /// How many objects the client knew at the end.
    pub objects: usize,
    /// Metres from the start to where the character ended.
    pub walked: f32,
    /// What the server confirmed as taken from the chest.
    pub looted: Vec<Item>,
    /// The last frame, panels and all.
    #[serde(skip)]
    pub picture: RgbaImage,
    /// What the player heard up to the picture, in 16-bit stereo.
    #[serde(skip)]
    pub sound: Wave,
}

/// Logs in to a world of its own, walks to the nearest chest, takes something from it and draws the scene.
pub fn tour(mut world: LocalWorld, launch: Launch) -> Result<Tour, Error> {
    world.fresh = true;
    world.is_quiet = true;
    let recorder = Recorder::default();
    let mut platform = launch.platform();
    platform.audio = Box::new(recorder.clone());
    let startup = launch.startup(Start::Local(world), None, None, &platform)?;
    let window = Offscreen::new(SIZE)?;
    let game = Game::new(window.context(), window.gpu(), platform, startup);
    let mut driver = Driver { game, window, stop: &launch.stop };

    let arrived = |session: &Session| session.state() == State::InWorld && !session.in_portal_space();
    let start =
        driver.wait_for("enter the world", |session| session.position().filter(|_| arrived(session)))?;
    let linger = if launch.lingers { LINGER } else { Duration::ZERO };
    driver.pause(2 * linger)?;
    driver.command(Command::Move(MoveCommand::Hold(Keys { forward: true, ..Keys::default() })));
    driver.wait_for("walk", |session| session.position().filter(|now| now.distance(&start) > 1.0))?;
    driver.pause(linger)?;
    driver.command(Command::Move(MoveCommand::Hold(Keys::default())));

    let chest = driver.wait_for("find a chest", |session| {
        let chests = session
            .objects()
            .iter()
            .filter(|object| object.kind() == Kind::Chest && object.name() == "Chest");
        let distances = chests.filter_map(|chest| Some((chest.position()?.distance(&start), chest.id)));
        distances.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id)
    })?;
    driver.command(Command::Use { object: chest });
    let item = driver.wait_for("open the chest", |session| {
        let items = session.external()?.items;
        items.iter().all(|&id| session.objects().get(id).is_some()).then(|| items.last().copied())?
    })?;
    driver.command(Command::Take { item, amount: None });
    let looted =
        driver.wait_for("loot", |session| session.carries(item).then(|| session.objects().item(item)))?;

    driver.command(Command::Move(MoveCommand::Face { heading: PICTURE_HEADING }));
    driver.wait_for("turn", |session| {
        session.position().filter(|now| (now.frame.heading() - PICTURE_HEADING).abs() < 1.0)
    })?;
    driver.pause(2 * linger)?;
    let sound = recorder.wave();
    let picture = driver.picture()?;
    let (character, objects, walked) = driver.wait_for("stay in the world", |session| {
        Some((session.player().name.clone(), session.objects().len(), session.position()?.distance(&start)))
    })?;
    Ok(Tour { character, objects, walked, looted: vec![looted], picture, sound })
}

/// Runs the game in place of a window's event loop.
struct Driver<'a> {
    game: Game,
    window: Offscreen,
    stop: &'a AtomicBool,
}

impl Driver<'_> {
    fn command(&mut self, command: Command) {
        if let Some(online) = self.game.online() {
            online.command(command);
        }
    }

    /// Runs the game, without drawing it, until `ready` gives a value. `what` names the step if it times out.
    fn wait_for<T>(&mut self, what: &str, ready: impl Fn(&Session) -> Option<T>) -> Result<T, Error> {
        let began = Instant::now();
        while began.elapsed() < STEP_TIMEOUT && !self.stop.load(Ordering::Relaxed) {
            self.game.tick(self.window.context());
            self.window.frame(|ui| self.game.unseen_frame(ui));
            self.game.take_failure().map_or(Ok(()), Err)?;
            if let Some(online) = self.game.online()
                && let Some(value) = ready(online.connection().session())
            {
                return Ok(value);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Err(Error::Other(format!("the demo's character did not {what}")))
    }

    fn pause(&mut self, time: Duration) -> Result<(), Error> {
        let began = Instant::now();
        self.wait_for("pause", |_| (began.elapsed() >= time).then_some(()))
    }

    fn picture(&mut self) -> Result<RgbaImage, Error> {
        self.game.canvas().use_still_quality();
        // egui measures a new panel in one frame and positions it in the next, so one frame is not enough.
        for _ in 0..3 {
            self.game.tick(self.window.context());
            self.window.frame(|ui| self.game.frame(ui));
        }
        let frame = self.window.draw();
        Ok(arwic_scene::read_image(&self.window.gpu().device, &self.window.gpu().queue, &frame)?)
    }
}
