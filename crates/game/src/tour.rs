//! The demo with no window: the same game, given its commands by a script.

use crate::app::{Game, Screen};
use crate::{Error, Launch, LocalWorld, Start};
use arwic_client::{Command, Item, Keys, Kind, MoveCommand, Session, State};
use arwic_ui::Offscreen;
use image::RgbaImage;
use serde::Serialize;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

const SIZE: [u32; 2] = [1280, 720];
/// The heading that shows the village and the mountain.
const VIEW: f32 = 354.0;
/// How long any one step may take.
const PATIENCE: Duration = Duration::from_secs(60);

/// What a visit to the demo world came to.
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
}

/// Logs in to a world of its own, walks to the nearest chest, takes something from it and draws the scene.
pub fn tour(mut world: LocalWorld, launch: Launch) -> Result<Tour, Error> {
    world.fresh = true;
    let beginning = Screen::first(Start::Local(world), &launch, None, &Default::default())?;
    let (window, failure) = (Offscreen::new(SIZE)?, Rc::new(Cell::new(None)));
    let game = Game::new(window.context(), window.gpu(), beginning, launch.clone(), None, failure.clone());
    let mut visit = Visit { game, window, failure, launch };

    let arrived = |session: &Session| session.state() == State::InWorld && !session.in_portal_space();
    let start = visit.until("enter the world", |session| session.position().filter(|_| arrived(session)))?;
    visit.command(Command::Move(MoveCommand::Hold(Keys { forward: true, ..Keys::default() })));
    visit.until("walk", |session| session.position().filter(|now| now.distance(&start) > 1.0))?;
    visit.command(Command::Move(MoveCommand::Hold(Keys::default())));

    let chest = visit.until("find a chest", |session| {
        let chests = session
            .objects()
            .iter()
            .filter(|object| object.kind() == Kind::Chest && object.name() == "Chest");
        let distances = chests.filter_map(|chest| Some((chest.position()?.distance(&start), chest.id)));
        distances.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id)
    })?;
    visit.command(Command::Use { object: chest });
    let item = visit.until("open the chest", |session| {
        let items = session.external()?.items;
        items.iter().all(|&id| session.objects().get(id).is_some()).then(|| items.last().copied())?
    })?;
    visit.command(Command::Take { item, amount: None });
    let looted =
        visit.until("loot", |session| session.carries(item).then(|| session.objects().item(item)))?;

    visit.command(Command::Move(MoveCommand::Face { heading: VIEW }));
    visit
        .until("turn", |session| session.position().filter(|now| (now.frame.heading() - VIEW).abs() < 1.0))?;
    let picture = visit.picture()?;
    let (character, objects, walked) = visit.until("stay in the world", |session| {
        Some((session.player().name.clone(), session.objects().len(), session.position()?.distance(&start)))
    })?;
    Ok(Tour { character, objects, walked, looted: vec![looted], picture })
}

struct Visit {
    game: Game,
    window: Offscreen,
    failure: Rc<Cell<Option<Error>>>,
    launch: Launch,
}

impl Visit {
    fn command(&mut self, command: Command) {
        if let Screen::Online(online) = &mut self.game.screen {
            online.command(command);
        }
    }

    /// Runs the game, without drawing it, until `ready` gives a value.
    fn until<T>(&mut self, what: &str, ready: impl Fn(&Session) -> Option<T>) -> Result<T, Error> {
        let began = Instant::now();
        while began.elapsed() < PATIENCE && !self.launch.stop.load(Ordering::Relaxed) {
            self.game.tick(self.window.context());
            self.failure.take().map_or(Ok(()), Err)?;
            if let Screen::Online(online) = &self.game.screen
                && let Some(value) = ready(online.link.client.session())
            {
                return Ok(value);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Err(Error::Other(format!("the demo's character did not {what}")))
    }

    fn picture(&mut self) -> Result<RgbaImage, Error> {
        let settings = &mut self.game.shell.canvas.scene.settings;
        (settings.wait, settings.antialias) = (true, true);
        // Panels find their sizes in one frame and their places in the next.
        for _ in 0..3 {
            self.game.tick(self.window.context());
            self.window.frame(|ui| self.game.frame(ui));
        }
        let frame = self.window.draw();
        Ok(arwic_scene::read_image(&self.window.gpu().device, &self.window.gpu().queue, &frame)?)
    }
}
