//! All that belongs to one character's stay in the world. Dropping it is the reset.

use crate::features::appraisal::Appraisals;
use crate::features::barber::BarberVisit;
use crate::features::chat::channels::Channels;
use crate::features::chat::notices::Notices;
use crate::features::chat::squelch::Squelches;
use crate::features::chat::tells::Tells;
use crate::features::chess::Chess;
use crate::features::combat::Combat;
use crate::features::contracts::Contracts;
use crate::features::crafting::recipes::Recipes;
use crate::features::death::LastCorpse;
use crate::features::effects::Effects;
use crate::features::house::barrier::BarrierNotice;
use crate::features::house::types::Housing;
use crate::features::items::containers::Containers;
use crate::features::items::pickup_cooldown::PickupCooldown;
use crate::features::items::trade::Trading;
use crate::features::items::vendors::Vendors;
use crate::features::magic::Spellbook;
use crate::features::map_marks::FellowSightings;
use crate::features::missing_ground::MissingGround;
use crate::features::ping::Pings;
use crate::features::portal_space::PortalSpace;
use crate::features::selection::Selection;
use crate::features::social::charter::Charter;
use crate::features::social::fellowship::FellowWatch;
use crate::features::social::ties::Ties;
use crate::features::titles::Titles;
use crate::features::tracking::forgetting::Forgetting;
use crate::features::tracking::overtaking::RecentNews;
use crate::features::vitals::VitalsReport;
use crate::features::writing::books::Books;
use crate::features::writing::inscriptions::Inscriptions;
use crate::movement::Movement;
use crate::objects::Objects;
use crate::player::Player;

/// The first three parts are lent to every feature, in its context.
#[derive(Debug, Default)]
pub(crate) struct Character {
    pub(crate) objects: Objects,
    pub(crate) player: Player,
    pub(crate) movement: Movement,
    pub(crate) features: Features,
}

/// Each feature's own state. Routing hands a feature its own, and any other that it needs.
#[derive(Debug, Default)]
pub(crate) struct Features {
    pub(crate) appraisals: Appraisals,
    pub(crate) barrier_notice: BarrierNotice,
    pub(crate) barber: BarberVisit,
    pub(crate) books: Books,
    pub(crate) channels: Channels,
    pub(crate) chess: Chess,
    pub(crate) combat: Combat,
    pub(crate) containers: Containers,
    pub(crate) fellow_sightings: FellowSightings,
    pub(crate) housing: Housing,
    pub(crate) inscriptions: Inscriptions,
    pub(crate) charter: Charter,
    pub(crate) contracts: Contracts,
    pub(crate) fellow_watch: FellowWatch,
    pub(crate) effects: Effects,
    pub(crate) last_corpse: LastCorpse,
    pub(crate) missing_ground: MissingGround,
    pub(crate) forgetting: Forgetting,
    pub(crate) news: RecentNews,
    pub(crate) notices: Notices,
    pub(crate) pickup_cooldown: PickupCooldown,
    pub(crate) pings: Pings,
    pub(crate) portal_space: PortalSpace,
    pub(crate) recipes: Recipes,
    pub(crate) selection: Selection,
    pub(crate) spellbook: Spellbook,
    pub(crate) squelches: Squelches,
    pub(crate) tells: Tells,
    pub(crate) ties: Ties,
    pub(crate) titles: Titles,
    pub(crate) trading: Trading,
    pub(crate) vendors: Vendors,
    pub(crate) vitals: VitalsReport,
}
