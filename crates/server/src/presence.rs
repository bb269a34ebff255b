//! Entering the world, staying in it, and leaving it.

use crate::accounts::Stage;
use crate::items::contents;
use crate::outbox::signed;
use crate::player::Player;
use crate::prelude::*;
use arwic_protocol::{
    Attributes, Equipped, PlayerDescription, PlayerOptions, PropertyBool, PropertyInstanceId, PropertyInt,
    PropertyInt64, PropertyString, Shortcut,
};

/// Seconds between a player's regenerations, and between saves of a changed sheet.
const HEARTBEAT: f32 = 5.0;
/// Heartbeats between saves of a player who has only moved.
const BEATS_PER_SAVE: u32 = 6;
/// ACE's weenie type for a player.
const CREATURE: u32 = 10;

impl Server {
    /// Sends what ACE sends, in its order.
    pub(crate) fn enter(&mut self, client: ClientId, who: ObjectId) {
        let date = self.date();
        let (Some(connection), Some(character)) =
            (self.connections.get_mut(&client), self.characters.get_mut(&who))
        else {
            return;
        };
        connection.stage = Stage::Playing(who);
        let sheet = &mut character.sheet;
        (sheet.logins, sheet.last_login, sheet.strength_bonus) = (sheet.logins.wrapping_add(1), date, 0);
        let player = Player::new(client, connection.gateway, sheet.logins, self.now);
        let (name, spot, watcher) =
            (character.name.clone(), self.ground.settle(character.spot), player.watcher(who));
        self.sequences_mut(who).instance = player.visit as u16;
        self.players.insert(who, player);
        self.add_body(who, self.new_body(&name, "player", Role::Player, spot), None);
        tracing::debug!("{name:?} entered the world");

        let (x, y, z) = self.ground.coordinates(spot.tile());
        self.send_step(who, StepEvent::Welcome { id: who, x, y, z });
        if let Ok(description) = self.describe_player(who) {
            self.event(who, GameEvent::PlayerDescription(Box::new(description)));
        }
        self.event(who, GameEvent::CharacterTitle { version: 1, current: 0, titles: Vec::new() });
        self.list_friends(who);
        self.send(who, &ServerMessage::PlayerCreate { id: who });
        self.describe_body(who).iter().for_each(|message| self.send(who, message));
        let (worn, carried): (Vec<_>, Vec<_>) =
            self.holding(who).items.iter().cloned().partition(|item| item.wielded);
        carried.iter().chain(&worn).for_each(|item| self.show_item(who, who, item));
        self.join_rooms(who);
        let welcome =
            format!("Welcome to {}, {name}. Type @help for the server's commands.", self.options.name);
        self.inform(who, ChatType::BROADCAST, welcome);
        self.start_watching(watcher);
        if self.seems_online(who) {
            self.tell_friends(who);
        }
        self.tell_allegiance(who);
        self.later_for(who, HEARTBEAT, move |server| server.heartbeat(who, 1));
    }

    pub(crate) fn log_off(&mut self, client: ClientId, who: ObjectId) {
        self.leave(who);
        self.send_to(client, &ServerMessage::CharacterLogOff);
        if let Some(connection) = self.connections.get_mut(&client) {
            connection.stage = Stage::Choosing;
        }
        self.show_lobby(client);
    }

    pub(crate) fn leave(&mut self, who: ObjectId) {
        self.close_all(who);
        self.quit_fellowship(who, false).ok();
        if self.sheet(who).is_ok_and(|sheet| sheet.vitals[Gauge::Health as usize].current == 0) {
            self.resurrect(who);
        }
        self.save_character(who);
        self.remove_body(who, Some(who));
        let seemed_online = self.seems_online(who);
        self.players.remove(&who);
        self.active.remove(&who);
        for id in self.holding(who).all().map(|item| item.id).chain([who]).collect::<Vec<_>>() {
            self.stamps.remove(&id);
        }
        if seemed_online {
            self.tell_friends(who);
        }
        self.tell_allegiance(who);
    }

    fn heartbeat(&mut self, who: ObjectId, beat: u32) {
        if let Some(player) = self.players.get(&who).filter(|_| self.is_lost_in_portal_space(who)) {
            return self.log_off(player.client, who);
        }
        self.regenerate(who);
        self.close_stale(who);
        let moved = || {
            self.bodies.get(&who).map(|body| body.spot) != self.characters.get(&who).map(|saved| saved.spot)
        };
        if self.player(who).is_ok_and(|player| player.unsaved)
            || beat.is_multiple_of(BEATS_PER_SAVE) && moved()
        {
            self.save_character(who);
        }
        self.later_for(who, HEARTBEAT, move |server| server.heartbeat(who, beat.wrapping_add(1)));
    }

    fn describe_player(&self, who: ObjectId) -> Outcome<PlayerDescription> {
        let (sheet, holding, rules) = (self.sheet(who)?, self.holding(who), &self.rules);
        let ints = [
            (PropertyInt::ENCUMBRANCE_VAL, holding.burden()),
            (PropertyInt::CONTAINERS_CAPACITY, crate::items::Room::PLAYER.packs as u32),
            (PropertyInt::COIN_VALUE, holding.coins()),
            (PropertyInt::AVAILABLE_SKILL_CREDITS, sheet.skill_credits),
            (PropertyInt::LEVEL, rules.level(sheet)),
            (PropertyInt::NUM_DEATHS, sheet.deaths),
            (PropertyInt::GENDER, sheet.gender),
            (PropertyInt::HERITAGE_GROUP, sheet.heritage),
        ];
        let int64s = [
            (PropertyInt64::TOTAL_EXPERIENCE, sheet.experience as i64),
            (PropertyInt64::AVAILABLE_EXPERIENCE, sheet.unspent_experience as i64),
        ];
        let [strength, endurance, quickness, coordination, focus, self_] =
            [1, 2, 3, 4, 5, 6].map(|key| Some(rules.attribute_value(sheet, key)));
        let [health, stamina, mana] = Gauge::ALL.map(|gauge| Some(rules.vital_value(sheet, gauge)));
        let shortcut = |(&index, &object)| Shortcut { index, object, ..Shortcut::default() };
        let equipped =
            |item: &Item| Equipped { id: item.id, location: item.template.sort.slot(), clothing_priority: 0 };
        Ok(PlayerDescription {
            weenie_type: CREATURE,
            ints: ints.into_iter().map(|(key, value)| (key, signed(value))).collect(),
            int64s: int64s.into_iter().collect(),
            bools: [(PropertyBool::SPELL_COMPONENTS_REQUIRED, false)].into_iter().collect(),
            strings: [(PropertyString::NAME, self.name_of(who).to_string())].into_iter().collect(),
            instance_ids: self
                .monarch(who)
                .map(|monarch| (PropertyInstanceId::MONARCH, monarch))
                .into_iter()
                .collect(),
            has_health: true,
            attributes: Some(Attributes {
                strength,
                endurance,
                quickness,
                coordination,
                focus,
                self_,
                health,
                stamina,
                mana,
            }),
            skills: rules.skill_values(sheet).collect(),
            spells: sheet.spells.iter().map(|spell| (*spell, 2.0)).collect(),
            options: PlayerOptions {
                shortcuts: sheet.shortcuts.iter().map(shortcut).collect(),
                first_spell_bar: sheet.spell_bars[0].clone(),
                other_spell_bars: Some(sheet.spell_bars[1..].to_vec()),
                ..sheet.switches()
            },
            inventory: contents(&holding.items),
            equipment: holding.wielded().map(equipped).collect(),
            ..PlayerDescription::default()
        })
    }
}
