//! Which part of the server answers which message.

use crate::accounts::Stage;
use crate::deal::Ending;
use crate::prelude::*;
use arwic_protocol::ClientMessage;

impl Server {
    pub(crate) fn dispatch(&mut self, client: ClientId, message: ClientMessage) {
        let understood = match (self.connections.get(&client).map(|connection| connection.stage), message) {
            // The world's models replace the client's files, so any iterations will do.
            (_, ClientMessage::DddInterrogationResponse { .. }) => {
                return self.send_to(client, &ServerMessage::DddEnd);
            }
            (_, ClientMessage::DddEnd) => true,
            (_, ClientMessage::WorldRequest(request)) => {
                return self.send_to(client, &ServerMessage::WorldPiece(self.publisher.answer(&request)));
            }
            (Some(Stage::Choosing), message) => self.in_lobby(client, message),
            (Some(Stage::Playing(who)), message) => self.in_world(client, who, message),
            _ => false,
        };
        self.counts.ignored_messages += u64::from(!understood);
    }

    /// Says that a client's clock runs ever faster than the server's. As on ACE, its character is logged off.
    pub fn fast_clock(&mut self, now: Duration, client: ClientId) {
        self.set_time(now);
        if let Some(Stage::Playing(who)) = self.connections.get(&client).map(|connection| connection.stage) {
            self.inform(who, ChatType::BROADCAST, "TimeSync: client speed error");
            self.log_off(client, who);
        }
    }

    fn in_world(&mut self, client: ClientId, who: ObjectId, message: ClientMessage) -> bool {
        let (ending, outcome) = match message {
            ClientMessage::Action { action, .. } => (Ending::of(&action), self.answer(who, action)),
            ClientMessage::TurbineChat(chat) => (Ending::None, self.say_in_room(who, chat.said)),
            ClientMessage::ForceObjectDescSend { id } => (Ending::None, self.describe_again(who, id)),
            ClientMessage::CharacterLogOff { .. } => {
                self.log_off(client, who);
                return true;
            }
            _ => return false,
        };
        outcome.unwrap_or_else(|denial| self.deny(who, ending, denial));
        true
    }

    fn describe_again(&mut self, who: ObjectId, id: ObjectId) -> Outcome {
        let holding = self.holding(who);
        let message = match holding.get(id) {
            Some(item) => Some(self.describe_item(holding.pack_of(id).unwrap_or(who), item)),
            None => self.seen(who, id).ok().and_then(|_| self.describe_body(id)),
        };
        message.iter().for_each(|message| self.send(who, message));
        Ok(())
    }

    fn answer(&mut self, who: ObjectId, action: GameAction) -> Outcome {
        use GameAction as A;
        match action {
            A::LoginComplete => self.arrive(who)?,
            A::MoveToState(state) => self.change_motion(who, &state)?,
            A::AutonomousPosition { position, sequences, .. } => {
                self.report_position(who, &position, sequences)?
            }
            A::Jump(jump) => self.jump(who, &jump)?,

            A::Appraise { object } => self.appraise(who, object),
            A::QueryHealth { object } => self.select(who, object)?,
            A::NoLongerViewingContents { container } => self.close(who, container),
            A::CancelAttack => self.cancel_attack(who),

            A::Talk { text } => self.say(who, &text)?,
            A::Tell { text, target } => self.tell(who, self.named(&target), &text)?,
            A::TalkDirect { text, target } => self.tell(who, Some(target), &text)?,
            A::Emote { text } => self.emote(who, &text, false)?,
            A::SoulEmote { text } => self.emote(who, &text, true)?,
            A::ChannelBroadcast { channel, text } => self.say_on_channel(who, channel, &text)?,

            A::AddFriend { name } => self.add_friend(who, &name)?,
            A::RemoveFriend { id } => self.remove_friend(who, id)?,
            A::RemoveAllFriends => self.sheet_mut(who)?.friends.clear(),
            A::FellowshipCreate { name, share_experience } => {
                self.found_fellowship(who, &name, share_experience)?
            }
            A::FellowshipQuit { disband } => self.quit_fellowship(who, disband)?,
            A::FellowshipDismiss { id } => self.dismiss(who, id)?,
            A::FellowshipRecruit { id } => self.recruit(who, id)?,
            A::FellowshipAssignLeader { id } => self.assign_leader(who, id)?,
            A::FellowshipSetOpen { open } => self.open_fellowship(who, open)?,
            A::FellowshipUpdateRequest { .. } => self.show_fellowship(who),
            A::BreakAllegiance { target } => self.break_allegiance(who, target)?,
            A::AllegianceUpdateRequest { .. } => self.show_allegiance(who),
            A::AllegianceInfoRequest { name } => self.show_allegiance_of(who, &name)?,
            A::ConfirmationResponse { kind, context, accepted } => {
                self.take_answer(who, kind, context, accepted)
            }

            A::RaiseAttribute { attribute, experience } => {
                self.raise_attribute(who, attribute, experience)?
            }
            A::RaiseVital { vital, experience } => self.raise_vital(who, vital, experience)?,
            A::RaiseSkill { skill, experience } => self.raise_skill(who, skill, experience)?,
            A::TrainSkill { skill, credits } => self.train(who, skill, credits)?,
            A::SetCharacterOption { option, value } => self.set_option(who, option, value)?,
            A::SetCharacterOptions(options) => self.set_options(who, &options)?,
            A::AddShortcut(shortcut) => self.sheet_mut(who)?.set_shortcut(shortcut.index, shortcut.object),
            A::RemoveShortcut { index } => self.sheet_mut(who)?.set_shortcut(index, ObjectId(0)),
            A::AddSpellFavorite { spell, index, bar } => {
                self.sheet_mut(who)?.set_favourite(bar, spell, Some(index))
            }
            A::RemoveSpellFavorite { spell, bar } => self.sheet_mut(who)?.set_favourite(bar, spell, None),
            A::PingRequest => self.event(who, GameEvent::PingResponse),
            A::HouseQuery => self.event(who, GameEvent::HouseStatus { error: WeenieError::BAD_PARAM }),

            A::ChangeCombatMode { .. } | A::RecallLifestone | A::SwearAllegiance { .. } => {
                self.begin_errand(who, action)?
            }
            _ if Ending::of(&action) != Ending::None => self.begin_errand(who, action)?,
            _ => self.counts.ignored_messages += 1,
        }
        Ok(())
    }

    /// What an errand would do as things stand. It changes nothing but the next ids.
    pub(crate) fn work_out(&mut self, who: ObjectId, action: &GameAction) -> Outcome<Deal> {
        use GameAction as A;
        match *action {
            A::Use { object } => self.use_object(who, object),
            A::UseWithTarget { source, target } => self.use_with(who, source, target),
            A::PutItemInContainer { item, container, placement } => {
                self.put(who, item, None, container, placement)
            }
            A::StackableSplitToContainer { stack, container, placement, amount } => {
                self.put(who, stack, Some(amount), container, placement)
            }
            A::DropItem { item } => self.drop_item(who, item, None),
            A::StackableSplitToWorld { stack, amount } => self.drop_item(who, stack, Some(amount)),
            A::StackableMerge { from, to, amount } => self.merge(who, from, to, amount),
            A::GetAndWieldItem { item, location } => self.wield(who, item, None, location),
            A::StackableSplitToWield { stack, location, amount } => {
                self.wield(who, stack, Some(amount), location)
            }
            A::GiveObject { target, item, amount } => self.give(who, target, item, amount),
            A::Buy { vendor, ref items, .. } => self.buy(who, vendor, items),
            A::Sell { vendor, ref items } => self.sell(who, vendor, items),
            A::ChangeCombatMode { mode } => Ok(Deal::new(move |server| server.set_mode(who, mode))),
            A::MeleeAttack { target, height, power } => self.melee(who, action, target, height, power),
            A::MissileAttack { target, accuracy, .. } => self.shoot(who, action, target, accuracy),
            A::CastTargetedSpell { target, spell } => self.cast(who, spell, target),
            A::CastUntargetedSpell { spell } => self.cast(who, spell, who),
            A::RecallLifestone => self.recall(who),
            A::SwearAllegiance { target } => self.swear(who, target),
            _ => Err(WeenieError::NONE.into()),
        }
    }
}
