//! What a key can do, and Arwic's own keys for it.

use egui::Key;
use serde::{Deserialize, Serialize};
use strum::EnumMessage;

/// Something that a key can do. Each variant's doc comment is shown as its description in the options.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumIter, EnumMessage,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    /// Run forward
    Forward,
    /// Step back
    Backward,
    /// Turn left
    TurnLeft,
    /// Turn right
    TurnRight,
    /// Step left
    StepLeft,
    /// Step right
    StepRight,
    /// Walk, while held
    Walk,
    /// Keep running
    AutoRun,
    /// Stop
    Stop,
    /// Jump; hold for a higher one
    Jump,
    /// Use the selection, or open a corpse
    Use,
    /// Pick up the selection
    PickUp,
    /// Examine the selection
    Examine,
    /// Select the next creature
    NextCreature,
    /// Select the previous creature
    PreviousCreature,
    /// Select the closest creature
    ClosestCreature,
    /// Select the next thing
    NextThing,
    /// Select the previous thing
    PreviousThing,
    /// Select the next player
    NextPlayer,
    /// Take all from the open container
    TakeAll,
    /// Attack the selection
    Attack,
    /// Draw or lower the weapon
    CombatMode,
    /// With a weapon: attack low
    AttackLow,
    /// With a weapon: attack the middle
    AttackMiddle,
    /// With a weapon: attack high
    AttackHigh,
    /// With a weapon: less power
    LessPower,
    /// With a weapon: more power
    MorePower,
    /// With a wand: previous spell
    PreviousSpell,
    /// With a wand: next spell
    NextSpell,
    /// With a wand: cast that spell
    CastSpell,
    /// Chat
    Chat,
    /// Inventory
    Inventory,
    /// Attributes and skills
    Character,
    /// Spell book
    Spells,
    /// Friends, fellowship and allegiance
    Social,
    /// Map
    Map,
    /// Options
    Options,
    /// 3D or isometric view
    View,
    /// First-person view
    FirstPerson,
    /// Frame and network figures
    Overlay,
    /// Full screen
    FullScreen,
    /// Screenshot
    Screenshot,
    /// Shortcut 1
    Shortcut1,
    /// Shortcut 2
    Shortcut2,
    /// Shortcut 3
    Shortcut3,
    /// Shortcut 4
    Shortcut4,
    /// Shortcut 5
    Shortcut5,
    /// Shortcut 6
    Shortcut6,
    /// Shortcut 7
    Shortcut7,
    /// Shortcut 8
    Shortcut8,
    /// Shortcut 9
    Shortcut9,
    /// Cast the wand's own spell
    WandSpell,
    /// Next spell bar
    NextSpellBar,
    /// Previous spell bar
    PreviousSpellBar,
}

impl Action {
    pub(crate) const SHORTCUTS: [Self; 9] = [
        Self::Shortcut1,
        Self::Shortcut2,
        Self::Shortcut3,
        Self::Shortcut4,
        Self::Shortcut5,
        Self::Shortcut6,
        Self::Shortcut7,
        Self::Shortcut8,
        Self::Shortcut9,
    ];

    pub(crate) fn description(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// One key can serve an action that needs a weapon and one that is for spells, since only one works at a time.
    pub(super) fn shares_a_mode_with(self, other: Self) -> bool {
        !(self.needs_a_weapon() && other.is_for_spells() || self.is_for_spells() && other.needs_a_weapon())
    }

    fn needs_a_weapon(self) -> bool {
        matches!(
            self,
            Self::AttackLow | Self::AttackMiddle | Self::AttackHigh | Self::LessPower | Self::MorePower
        )
    }

    fn is_for_spells(self) -> bool {
        matches!(
            self,
            Self::PreviousSpell
                | Self::NextSpell
                | Self::CastSpell
                | Self::NextSpellBar
                | Self::PreviousSpellBar
        )
    }

    pub(super) fn default_keys(self) -> &'static [Key] {
        match self {
            Self::Stop | Self::PickUp | Self::AttackLow | Self::AttackMiddle | Self::AttackHigh => &[],
            Self::PreviousCreature | Self::ClosestCreature | Self::PreviousThing | Self::NextPlayer => &[],
            Self::PreviousSpell | Self::NextSpell | Self::CastSpell => &[],
            Self::Forward => &[Key::W, Key::ArrowUp],
            Self::Backward => &[Key::S, Key::ArrowDown],
            Self::TurnLeft => &[Key::A, Key::ArrowLeft],
            Self::TurnRight => &[Key::D, Key::ArrowRight],
            Self::StepLeft => &[Key::Q],
            Self::StepRight => &[Key::E],
            Self::Walk => &[Key::ShiftLeft, Key::ShiftRight],
            Self::AutoRun => &[Key::G],
            Self::Jump => &[Key::Space],
            Self::Use => &[Key::F],
            Self::Examine => &[Key::X],
            Self::NextCreature => &[Key::Tab],
            Self::NextThing => &[Key::N],
            Self::TakeAll => &[Key::T],
            Self::Attack => &[Key::R],
            Self::CombatMode => &[Key::Z],
            Self::LessPower => &[Key::Minus],
            Self::MorePower => &[Key::Equals],
            Self::Chat => &[Key::Enter],
            Self::Inventory => &[Key::I],
            Self::Character => &[Key::C],
            Self::Spells => &[Key::B],
            Self::Social => &[Key::P],
            Self::Map => &[Key::M],
            Self::Options => &[Key::O, Key::F1],
            Self::View => &[Key::V],
            Self::FirstPerson => &[Key::H],
            Self::Overlay => &[Key::F3],
            Self::FullScreen => &[Key::F11],
            Self::Screenshot => &[Key::F12],
            Self::Shortcut1 => &[Key::Num1],
            Self::Shortcut2 => &[Key::Num2],
            Self::Shortcut3 => &[Key::Num3],
            Self::Shortcut4 => &[Key::Num4],
            Self::Shortcut5 => &[Key::Num5],
            Self::Shortcut6 => &[Key::Num6],
            Self::Shortcut7 => &[Key::Num7],
            Self::Shortcut8 => &[Key::Num8],
            Self::Shortcut9 => &[Key::Num9],
            Self::WandSpell => &[Key::Num0],
            Self::NextSpellBar => &[Key::PageUp],
            Self::PreviousSpellBar => &[Key::Insert, Key::PageDown],
        }
    }
}
