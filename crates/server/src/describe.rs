//! How bodies and items are described to clients.

use crate::errands::USE_RADIUS;
use crate::items::{Room, contents};
use crate::outbox::signed;
use crate::prelude::*;
use crate::templates::Sort;
use arwic_protocol::{
    Attachment, CharacterOption, CombatUse, CreateObject, InitialMotion, ItemType, ObjectFlags, PhysicsDesc,
    PhysicsState, Placement, RadarBehavior, RadarColor, Usable, WeenieDesc,
};
use arwic_wire::ObjDesc;

const PLAYER_CLASS: u32 = 1;
const CORPSE_CLASS: u32 = 21;
/// The ammunition type of arrows.
const ARROWS: u16 = 1;

/// The states below are those of ACE's objects in real traffic.
const ITEM: PhysicsState =
    PhysicsState::ETHEREAL.union(PhysicsState::IGNORE_COLLISIONS).union(PhysicsState::GRAVITY);
const SOLID: PhysicsState = PhysicsState::REPORT_COLLISIONS.union(PhysicsState::GRAVITY);
const FIXTURE: PhysicsState = SOLID.union(PhysicsState::IGNORE_COLLISIONS);

impl Sort {
    pub(crate) fn item_type(self) -> ItemType {
        match self {
            Self::Money => ItemType::MONEY,
            Self::Food | Self::Drink => ItemType::FOOD,
            Self::Gem => ItemType::GEM,
            Self::Misc => ItemType::MISC,
            Self::Key => ItemType::KEY,
            Self::MeleeWeapon => ItemType::MELEE_WEAPON,
            Self::Bow | Self::Ammunition => ItemType::MISSILE_WEAPON,
            Self::Caster => ItemType::CASTER,
            Self::Shield | Self::Helmet | Self::Tunic => ItemType::ARMOR,
            Self::Pack => ItemType::CONTAINER,
            Self::Scroll => ItemType::WRITABLE,
        }
    }
}

impl Server {
    pub(crate) fn item_name<'a>(&'a self, item: &'a Item) -> &'a str {
        let kind = || self.pack.kinds().get(item.template.kind()).map(|kind| kind.name.as_str());
        item.template.name.as_deref().or_else(kind).unwrap_or(&item.template.key)
    }

    pub(crate) fn physics_state(&self, id: ObjectId, role: &Role) -> PhysicsState {
        let arriving =
            || self.player(id).is_ok_and(|player| player.presence == crate::player::Presence::Arriving);
        match role {
            Role::Player if arriving() => {
                PhysicsState::IGNORE_COLLISIONS
                    | PhysicsState::GRAVITY
                    | PhysicsState::HIDDEN
                    | PhysicsState::EDGE_SLIDE
            }
            Role::Player | Role::Creature(_) => SOLID | PhysicsState::EDGE_SLIDE,
            Role::Door(door) if door.is_open() => FIXTURE | PhysicsState::ETHEREAL,
            Role::Person(_) | Role::Chest(_) | Role::Lifestone | Role::Door(_) => FIXTURE,
            Role::Portal { .. } => SOLID | PhysicsState::ETHEREAL,
            Role::Corpse { .. } | Role::Item { .. } => ITEM,
        }
    }

    pub(crate) fn announce_state(&mut self, id: ObjectId) {
        let Ok(state) = self.body(id).map(|body| self.physics_state(id, &body.role)) else { return };
        let all = self.sequences_mut(id);
        let state_sequence = crate::outbox::next(&mut all.state);
        let message = ServerMessage::SetState { id, state, instance_sequence: all.instance, state_sequence };
        self.broadcast(id, &message);
    }

    /// A character's colours and hair, with what it wears on top.
    pub(crate) fn looks(&self, who: ObjectId) -> ObjDesc {
        let Some(figure) = self.sheet(who).ok().and_then(|sheet| self.rules.figure(sheet)) else {
            return ObjDesc::default();
        };
        let mut looks = figure.looks.clone();
        let hair = self.sheet(who).ok().and_then(|sheet| figure.hair_styles.get(sheet.hair_style as usize));
        let helm = self.option(who, CharacterOption::SHOW_YOUR_HELM_OR_HEAD_GEAR);
        let shown = self.holding(who).wielded().filter(|item| helm || item.template.sort != Sort::Helmet);
        let worn =
            shown.filter_map(|item| self.pack.kinds().get(item.template.kind())).flat_map(|kind| &kind.worn);
        for swap in hair.into_iter().flat_map(|hair| &hair.looks.part_swaps).chain(worn) {
            looks.part_swaps.retain(|under| under.part != swap.part);
            looks.part_swaps.push(*swap);
        }
        looks
    }

    pub(crate) fn announce_looks(&mut self, id: ObjectId) {
        let (looks, all) = (self.looks(id), self.sequences_mut(id));
        let looks_sequence = crate::outbox::next(&mut all.looks);
        let message =
            ServerMessage::ObjDescEvent { id, looks, instance_sequence: all.instance, looks_sequence };
        self.broadcast(id, &message);
    }

    /// What all objects of a kind share.
    pub(crate) fn outline(&self, id: ObjectId, kind: &str, name: &str) -> CreateObject {
        let kind = self.pack.kinds().get(kind);
        let physics = PhysicsDesc {
            setup: kind.map(|kind| kind.model),
            motion_table: kind.and_then(|kind| kind.motion_table),
            scale: kind.map(|kind| kind.scale).filter(|scale| *scale != 1.0),
            sequences: self.sequences(id),
            ..PhysicsDesc::default()
        };
        let icon = kind.and_then(|kind| kind.icon).unwrap_or_default();
        CreateObject {
            id,
            looks: ObjDesc::default(),
            physics,
            weenie: WeenieDesc { name: name.into(), icon, ..WeenieDesc::default() },
        }
    }

    pub(crate) fn describe_body(&self, id: ObjectId) -> Option<ServerMessage> {
        let body = self.bodies.get(&id)?;
        let mut object = match body.role {
            Role::Item { .. } => self.loose_item(self.holding(id).get(id)?),
            _ => self.standing_thing(id, body),
        };
        object.physics.position = Some(self.ground.position(body.spot));
        object.physics.state = self.physics_state(id, &body.role);
        Some(ServerMessage::CreateObject(Box::new(object)))
    }

    fn standing_thing(&self, id: ObjectId, body: &Body) -> CreateObject {
        let mut object = self.outline(id, &body.kind, &body.name);
        let CreateObject { physics, weenie, looks, .. } = &mut object;
        physics.motion = Some(InitialMotion { movement: body.movement.clone(), autonomous: false });
        let (flags, item_type, radar) = match &body.role {
            Role::Player => {
                (ObjectFlags::PLAYER | ObjectFlags::ATTACKABLE, ItemType::CREATURE, Some(RadarColor::WHITE))
            }
            Role::Creature(_) => (ObjectFlags::ATTACKABLE, ItemType::CREATURE, Some(RadarColor::GOLD)),
            Role::Person(person) => {
                let trades = if person.sells.is_empty() { ObjectFlags::empty() } else { ObjectFlags::VENDOR };
                (trades, ItemType::CREATURE, Some(RadarColor::YELLOW))
            }
            Role::Chest(_) => (ObjectFlags::OPENABLE, ItemType::CONTAINER, None),
            Role::Corpse { .. } => (ObjectFlags::OPENABLE | ObjectFlags::CORPSE, ItemType::CONTAINER, None),
            Role::Door(_) => (ObjectFlags::DOOR, ItemType::MISC, None),
            Role::Portal { .. } => (ObjectFlags::PORTAL, ItemType::PORTAL, Some(RadarColor::PURPLE)),
            Role::Lifestone => (ObjectFlags::LIFE_STONE, ItemType::LIFE_STONE, Some(RadarColor::BLUE)),
            Role::Item { .. } => (ObjectFlags::empty(), ItemType::MISC, None),
        };
        (weenie.flags, weenie.item_type) = (flags | ObjectFlags::STUCK, item_type);
        (weenie.radar_color, weenie.radar_behavior) = (radar, radar.map(|_| RadarBehavior::SHOW_ALWAYS));
        weenie.weenie_class = body.template.as_ref().map_or(CORPSE_CLASS, |template| template.class);
        (weenie.usable, weenie.use_radius) = (Some(Usable::REMOTE), Some(USE_RADIUS));
        let mut room = |room: Room| {
            (weenie.item_capacity, weenie.container_capacity) =
                (Some(room.items as u8), Some(room.packs as u8));
        };
        match body.role {
            Role::Player => {
                room(Room::PLAYER);
                (weenie.weenie_class, weenie.monarch, *looks) =
                    (PLAYER_CLASS, self.monarch(id), self.looks(id));
                (weenie.usable, weenie.use_radius) = (Some(Usable::NO), None);
                let hand =
                    |item: &Item| Some(Attachment { id: item.id, location: item.template.sort.hand()?.0 });
                physics.children =
                    Some(self.held(id).filter_map(hand).collect()).filter(|held: &Vec<_>| !held.is_empty());
                if let Some(figure) = self.sheet(id).ok().and_then(|sheet| self.rules.figure(sheet)) {
                    physics.setup = Some(figure.setup);
                }
            }
            Role::Creature(_) => (weenie.usable, weenie.use_radius) = (Some(Usable::NO), None),
            Role::Chest(_) | Role::Corpse { .. } => {
                room(Room::CHEST);
                weenie.usable = Some(Usable::VIEWED | Usable::REMOTE);
            }
            _ => {}
        }
        object
    }

    /// An item that is nowhere in particular.
    pub(crate) fn loose_item(&self, item: &Item) -> CreateObject {
        let (template, sort) = (&item.template, item.template.sort);
        let mut object = self.outline(item.id, template.kind(), self.item_name(item));
        (object.physics.state, object.physics.placement) = (ITEM, Some(Placement::RESTING));
        object.weenie = WeenieDesc {
            weenie_class: template.class,
            item_type: sort.item_type(),
            flags: match sort {
                Sort::Food | Sort::Drink => ObjectFlags::FOOD,
                Sort::Pack => ObjectFlags::OPENABLE,
                _ => ObjectFlags::empty(),
            },
            usable: Some(match sort {
                Sort::Food | Sort::Drink | Sort::Scroll => Usable::CONTAINED,
                Sort::Key => Usable::CONTAINED.with_target(Usable::REMOTE),
                Sort::Pack => Usable::CONTAINED | Usable::VIEWED,
                _ => Usable::NO,
            }),
            target_type: (sort == Sort::Key).then_some(ItemType::MISC | ItemType::CONTAINER),
            item_capacity: item.is_pack().then_some(template.capacity),
            ammo_type: matches!(sort, Sort::Bow | Sort::Ammunition).then_some(ARROWS),
            combat_use: match sort {
                Sort::MeleeWeapon => Some(CombatUse::MELEE),
                Sort::Bow => Some(CombatUse::MISSILE),
                Sort::Ammunition => Some(CombatUse::AMMO),
                Sort::Shield => Some(CombatUse::SHIELD),
                _ => None,
            },
            value: Some(signed(item.value())),
            burden: Some(item.burden().try_into().unwrap_or(u16::MAX)),
            stack_size: template.stack.map(|_| item.count as u16),
            max_stack_size: template.stack,
            valid_locations: Some(sort.slot()).filter(|slot| !slot.is_empty()),
            spell: template.teaches.map(|spell| spell as u16),
            ..object.weenie
        };
        object
    }

    /// An item in a container, or wielded by it.
    pub(crate) fn describe_item(&self, container: ObjectId, item: &Item) -> ServerMessage {
        let mut object = self.loose_item(item);
        if item.wielded {
            (object.weenie.wielder, object.weenie.wielded_location) =
                (Some(container), Some(item.template.sort.slot()));
            if let Some((location, placement)) = item.template.sort.hand() {
                object.physics.parent = Some(Attachment { id: container, location });
                object.physics.placement = Some(placement);
            }
        } else {
            object.weenie.container = Some(container);
        }
        ServerMessage::CreateObject(Box::new(object))
    }

    /// Creates an item on a player's client, and what it holds.
    pub(crate) fn show_item(&mut self, who: ObjectId, container: ObjectId, item: &Item) {
        self.send(who, &self.describe_item(container, item));
        self.show_contents(who, item);
    }

    pub(crate) fn show_contents(&mut self, who: ObjectId, pack: &Item) {
        if pack.is_pack() {
            self.event(who, GameEvent::ViewContents { container: pack.id, items: contents(&pack.contents) });
            pack.contents.iter().for_each(|item| self.send(who, &self.describe_item(pack.id, item)));
        }
    }
}
