//! Speech, tells, emotes, channels and rooms, and the commands that begin with `@`.

use crate::outbox::News;
use crate::prelude::*;
use arwic_protocol::{
    Channel, CharacterOption, ChatRooms, RoomAnswer, RoomHeard, RoomKind, RoomMessage, RoomSaid, RoomSpeaker,
    TurbineChat,
};

/// The most characters in one line.
const LONGEST: usize = 16_384;
/// Metres that speech carries, as on ACE.
const EARSHOT: f32 = 96.0;
/// The rooms that are open to all, and the switch with which a player listens to each.
const ROOMS: [(u32, RoomKind, CharacterOption, &str); 4] = [
    (ChatRooms::USUAL.general, RoomKind::GENERAL, CharacterOption::LISTEN_TO_GENERAL_CHAT, "General"),
    (ChatRooms::USUAL.trade, RoomKind::TRADE, CharacterOption::LISTEN_TO_TRADE_CHAT, "Trade"),
    (ChatRooms::USUAL.looking_for_group, RoomKind::LFG, CharacterOption::LISTEN_TO_LFG_CHAT, "LFG"),
    (ChatRooms::USUAL.roleplay, RoomKind::ROLEPLAY, CharacterOption::LISTEN_TO_ROLEPLAY_CHAT, "Roleplay"),
];

/// A player's text as others may be shown it.
fn line(text: &str) -> Outcome<String> {
    require(
        text.chars().count() <= LONGEST,
        Denial::said(format!("A line can be up to {LONGEST} characters long.")),
    )?;
    Ok(arwic_wire::printable(text).into_owned())
}

impl Server {
    pub(crate) fn say(&mut self, who: ObjectId, text: &str) -> Outcome {
        let text = line(text)?;
        if let Some(command) =
            text.strip_prefix('@').or_else(|| text.strip_prefix('/').filter(|rest| rest.starts_with("tp ")))
        {
            return self.obey(who, command);
        }
        let from = self.name_of(who);
        let event = StepEvent::Chat { from: from.clone(), text: text.as_str().into() };
        let speech = ServerMessage::HearSpeech {
            text,
            sender: from.to_string(),
            sender_id: who,
            chat_type: ChatType::SPEECH,
        };
        self.within_earshot(who, &News::of(&speech).with(event));
        Ok(())
    }

    pub(crate) fn emote(&mut self, who: ObjectId, text: &str, acted: bool) -> Outcome {
        let (sender_id, sender, text) = (who, self.name_of(who).to_string(), line(text)?);
        let message = if acted {
            ServerMessage::SoulEmote { sender_id, sender, text }
        } else {
            ServerMessage::EmoteText { sender_id, sender, text }
        };
        self.within_earshot(who, &News::of(&message));
        Ok(())
    }

    fn within_earshot(&mut self, who: ObjectId, news: &News) {
        let Some(speaker) = self.bodies.get(&who) else { return };
        for watcher in self.sight.watchers_near(speaker.spot.point, EARSHOT) {
            if self
                .bodies
                .get(&watcher.player)
                .is_some_and(|body| body.spot.point.distance(speaker.spot.point) <= EARSHOT)
            {
                news.deliver(&watcher, &mut self.outputs);
            }
        }
    }

    pub(crate) fn tell(&mut self, who: ObjectId, target: Option<ObjectId>, text: &str) -> Outcome {
        let text = line(text)?;
        let target = target.filter(|id| {
            self.players.contains_key(id) || self.seen(who, *id).is_ok() && self.health(*id).is_some()
        });
        let target = target.ok_or(WeenieError::CHARACTER_NOT_AVAILABLE)?;
        self.inform(who, ChatType::OUTGOING_TELL, format!("You tell {}, \"{text}\"", self.name_of(target)));
        self.whisper(who, target, &text);
        self.chat_with(who, target);
        Ok(())
    }

    pub(crate) fn whisper(&mut self, from: ObjectId, to: ObjectId, text: &str) {
        let name = self.name_of(from);
        let (sender, chat_type) = (name.to_string(), ChatType::TELL);
        self.event(
            to,
            GameEvent::Tell {
                text: text.into(),
                sender,
                sender_id: from,
                target_id: to,
                chat_type,
                flags: 0,
            },
        );
        self.send_step(to, StepEvent::Chat { from: name, text: text.into() });
    }

    pub(crate) fn say_on_channel(&mut self, who: ObjectId, channel: Channel, text: &str) -> Outcome {
        let (text, patron) = (line(text)?, self.sheet(who)?.patron);
        let hearers: Vec<ObjectId> = if channel == Channel::FELLOW {
            self.player(who)?.fellowship.ok_or(WeenieError::NOT_IN_FELLOWSHIP)?;
            self.fellows(who)
        } else {
            let monarch = self.monarch(who).ok_or(WeenieError::NOT_IN_ALLEGIANCE);
            match channel {
                Channel::VASSALS => monarch.map(|_| self.vassals_of(who).collect())?,
                Channel::PATRON => monarch.map(|_| patron.into_iter().collect())?,
                Channel::MONARCH => vec![monarch?],
                Channel::CO_VASSALS => monarch.map(|_| {
                    patron.into_iter().flat_map(|patron| self.vassals_of(patron).chain([patron])).collect()
                })?,
                Channel::ALLEGIANCE_BROADCAST => self.followers(monarch?),
                _ => Vec::new(),
            }
        };
        require(!hearers.is_empty(), WeenieError::CHANNEL_NOT_ALLOWED)?;
        for hearer in hearers.into_iter().filter(|hearer| *hearer != who) {
            self.event(
                hearer,
                GameEvent::ChannelBroadcast {
                    channel,
                    sender: self.name_of(who).to_string(),
                    text: text.clone(),
                },
            );
        }
        self.event(who, GameEvent::ChannelBroadcast { channel, sender: String::new(), text });
        Ok(())
    }

    /// An allegiance's room has its monarch's id.
    pub(crate) fn say_in_room(&mut self, who: ObjectId, said: Option<RoomSaid>) -> Outcome {
        let Some(RoomSaid { context, room, text, .. }) = said else { return Ok(()) };
        let monarch = self.monarch(who).filter(|monarch| monarch.0 == room);
        let open = ROOMS.into_iter().find(|open| open.0 == room).map(|(_, kind, switch, _)| (kind, switch));
        let own = monarch.map(|_| (RoomKind::ALLEGIANCE, CharacterOption::LISTEN_TO_ALLEGIANCE_CHAT));
        let (kind, switch) = open.or(own).ok_or(WeenieError::CHANNEL_NOT_ALLOWED)?;
        let speaker = RoomSpeaker { id: who, kind, ..RoomSpeaker::default() };
        let heard = RoomHeard { room, sender: self.name_of(who).to_string(), text: line(&text)?, speaker };
        let wrap = |message| ServerMessage::TurbineChat(Box::new(TurbineChat::new(message)));
        self.proclaim(&News::of(&wrap(RoomMessage::Heard(heard))), |server, hearer| {
            hearer == who
                || server.option(hearer, switch) && (monarch.is_none() || server.monarch(hearer) == monarch)
        });
        self.send(
            who,
            &wrap(RoomMessage::Answer(RoomAnswer { context, response_id: 2, method_id: 2, result: 0 })),
        );
        Ok(())
    }

    pub(crate) fn join_rooms(&mut self, who: ObjectId) {
        self.event(who, GameEvent::WeenieError { error: WeenieError::CHAT_ROOMS_ENABLED });
        self.list_rooms(who);
        for (_, _, switch, _) in ROOMS {
            if self.option(who, switch) {
                self.report_room(who, switch, true);
            }
        }
    }

    pub(crate) fn list_rooms(&mut self, who: ObjectId) {
        let allegiance = self.monarch(who).unwrap_or_default().0;
        self.event(who, GameEvent::ChatRooms(ChatRooms { allegiance, ..ChatRooms::USUAL }));
    }

    /// Confirms a switch that joins or leaves a room.
    pub(crate) fn report_room(&mut self, who: ObjectId, option: CharacterOption, on: bool) {
        if let Some((.., name)) = ROOMS.into_iter().find(|room| room.2 == option) {
            let error = if on { WeenieError::ENTERED_CHANNEL } else { WeenieError::LEFT_CHANNEL };
            self.event(who, GameEvent::WeenieErrorWithString { error, text: name.into() });
            self.list_rooms(who);
        }
    }

    fn obey(&mut self, who: ObjectId, command: &str) -> Outcome {
        let (verb, rest) = crate::operation::first_word(command);
        let master =
            self.characters.get(&who).is_some_and(|character| self.is_game_master(&character.account));
        let here = self.body(who)?.spot;
        let answer = match verb.to_lowercase().as_str() {
            "tp" if master => {
                let numbers: Result<Vec<i32>, _> =
                    rest.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse).collect();
                let Ok(&[x, y]) = numbers.as_deref() else {
                    return Err("Write /tp X Y, with a tile of the map.".into());
                };
                let (tile, corner) = (Point::new(x, y), self.ground.map.bounds().max);
                require(
                    self.ground.map.contains(tile),
                    Denial::said(format!("The map runs from 0,0 to {corner}.")),
                )?;
                require(self.player(who)?.presence != crate::player::Presence::Dead, WeenieError::DEAD)?;
                return self.teleport(who, Spot::on(tile, here.heading));
            }
            "tp" => return Err("Only a game master may do that.".into()),
            "tile" => {
                let (x, y, z) = self.ground.coordinates(here.tile());
                format!("You are on tile {x},{y} at Z {z}.")
            }
            "online" => format!("{} in the world.", self.players.len()),
            "help" => {
                "@tile says where you are, and @online how many are playing. Game masters have @tp X Y."
                    .into()
            }
            _ => format!("Unknown command: {verb}"),
        };
        self.inform(who, ChatType::HELP, answer);
        Ok(())
    }
}
