//! Hints that lead a new player through the first minute, one at a time, with the player's own keys.

use crate::input::{Action, Bindings, Preset};
use crate::settings::{Settings, View};
use crate::widgets::out_of_the_way;
use arwic_client::{BlowSide, Event, Kind, Session};
use arwic_protocol::EquipMask;
use arwic_ui::theme;
use arwic_wire::Position;
use egui::{Align2, RichText, Ui, Vec2, vec2};
use std::collections::BTreeSet;
use strum::{EnumCount, IntoEnumIterator};

const WIDTH: f32 = 236.0;
/// Below the radar, below the vitals, or along the top.
const PLACES: [(Align2, Vec2); 4] = [
    (Align2::RIGHT_TOP, vec2(0.0, 176.0)),
    (Align2::LEFT_TOP, vec2(0.0, 132.0)),
    (Align2::RIGHT_TOP, vec2(150.0, 0.0)),
    (Align2::CENTER_TOP, Vec2::ZERO),
];
const METRES_TO_WALK: f32 = 3.0;
const WEAPONS: EquipMask = EquipMask::MELEE_WEAPON
    .union(EquipMask::MISSILE_WEAPON)
    .union(EquipMask::HELD)
    .union(EquipMask::TWO_HANDED);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter, strum::EnumCount)]
enum Step {
    Walk,
    Wield,
    Open,
    Fight,
    Loot,
    Raise,
}

impl Step {
    fn hint(self, keys: &Bindings, view: View) -> String {
        let key = |action| keys.name(action);
        match self {
            Self::Walk => {
                let [forward, left, back, right] =
                    [Action::Forward, Action::TurnLeft, Action::Backward, Action::TurnRight].map(key);
                let mouse = match view {
                    View::Perspective => "Drag with the right button to steer.",
                    View::Isometric => "A click on the ground walks there.",
                };
                format!("Walk with {forward}, {left}, {back} and {right}. {mouse}")
            }
            Self::Wield => {
                format!("Press {} for your pack, and double-click a weapon.", key(Action::Inventory))
            }
            Self::Open => format!(
                "A double click uses anything. Try one on a person or a chest; {} takes all that a chest holds.",
                key(Action::TakeAll)
            ),
            Self::Fight => {
                let draw = if keys.keys(Action::Attack).is_empty() {
                    format!(", {} draws your weapon", key(Action::CombatMode))
                } else {
                    String::new()
                };
                let (select, attack) = (key(Action::NextCreature), keys.attack_name());
                format!("Hunt something small. {select} selects a creature{draw}, and {attack} attacks it.")
            }
            Self::Loot => {
                format!(
                    "When it falls, {} opens the corpse and {} takes all.",
                    key(Action::Use),
                    key(Action::TakeAll)
                )
            }
            Self::Raise => {
                format!("Press {} and spend your experience on what you use.", key(Action::Character))
            }
        }
    }
}

#[derive(Default)]
pub(super) struct FirstSteps {
    /// Steps count as done in any order, so a player who knows the way is not held up.
    done: BTreeSet<Step>,
    start: Option<Position>,
    unspent_experience: u64,
}

impl FirstSteps {
    pub(super) fn on_event(&mut self, event: &Event) {
        if matches!(event, Event::Blow(blow) if blow.side == BlowSide::Given) {
            self.done.insert(Step::Fight);
        }
    }

    fn watch(&mut self, session: &Session) {
        let here = session.position().filter(|_| !session.in_portal_space());
        self.start = self.start.or(here);
        let opened =
            session.current_root().and_then(|root| session.objects().get(root)).map(|root| root.kind());
        let has_looted = opened == Some(Kind::Corpse);
        let unspent = session.player().available_experience();
        let was_addressed = session.chat().next_back().and_then(|line| session.objects().get(line.from_id?));
        let seen = [
            (
                Step::Walk,
                here.zip(self.start).is_some_and(|(here, start)| here.distance(&start) > METRES_TO_WALK),
            ),
            (Step::Wield, session.equipment().any(|item| item.worn_at().intersects(WEAPONS))),
            (Step::Open, opened.is_some() || session.vendor().is_some()),
            (Step::Open, was_addressed.is_some_and(|speaker| speaker.kind() == Kind::Npc)),
            // The server tells no figure for a blow that kills, so one may be all the fight that there was.
            (Step::Fight, has_looted || self.done.contains(&Step::Walk) && unspent > self.unspent_experience),
            (Step::Loot, has_looted),
            (Step::Raise, unspent < self.unspent_experience),
        ];
        self.done.extend(seen.into_iter().filter(|&(_, is_done)| is_done).map(|(step, _)| step));
        self.unspent_experience = unspent;
    }

    /// The last step, or "Hide", turns the hints off in the settings.
    pub(super) fn show(&mut self, ui: &Ui, session: &Session, settings: &mut Settings) {
        if !settings.hints || session.is_replay() {
            *self = Self::default();
            return;
        }
        self.watch(session);
        let Some(step) = Step::iter().find(|step| !self.done.contains(step)) else {
            settings.hints = false;
            return;
        };
        out_of_the_way(ui, "first steps", &PLACES, |ui| {
            ui.set_width(WIDTH);
            let heading = format!("First steps: {} of {}", step as usize + 1, Step::COUNT);
            ui.label(RichText::new(heading).font(theme::heading_font(13.0)).color(theme::GOLD));
            ui.label(step.hint(&settings.keys, settings.view));
            ui.horizontal(|ui| {
                if ui.small_button("Skip").clicked() {
                    self.done.insert(step);
                }
                if ui.small_button("Hide").on_hover_text("The options bring these back").clicked() {
                    settings.hints = false;
                }
                let is_offered = step == Step::Walk && settings.keys.preset() != Preset::Retail;
                if is_offered && ui.small_button("Use retail keys").clicked() {
                    settings.keys.set_preset(Preset::Retail);
                }
            });
        });
    }
}
