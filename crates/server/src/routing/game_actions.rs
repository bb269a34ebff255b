//! Game actions: what a player in the world asks for.

use crate::actions::queued::{Attack, ItemSource, QueuedAction};
use crate::actions::reply::Reply;
use crate::api::stats::IgnoreReason;
use crate::character::{advancement, vitals};
use crate::features::Features;
use crate::interaction::appraisal;
use crate::magic::spellbook;
use crate::movement::{motion, positions};
use crate::prelude::*;
use crate::replication::fellows;
use crate::routing::{events, queued_actions};
use crate::settings;
use crate::social::confirmations::{Confirmation, Offer};
use crate::social::{allegiance, channels, chat, fellowship, friends};
use arwic_protocol::{GameAction, MoveSequences};
use arwic_wire::Position;

enum Routed {
    /// It was carried out at once.
    Done,
    /// It takes time, and waits its turn.
    Queue(QueuedAction),
    /// It belongs to the named feature, which this server does not have.
    Unsupported(&'static str),
}

pub(super) fn route(
    cx: &mut Context,
    features: &mut Features,
    who: ObjectId,
    action: GameAction,
) -> Result<(), IgnoreReason> {
    match hand_to_owner(cx, features, who, action) {
        Ok(Routed::Done) => {}
        Ok(Routed::Queue(action)) => queued_actions::enqueue(cx, features, who, action),
        Ok(Routed::Unsupported(feature)) => return Err(IgnoreReason::Unsupported(feature)),
        Err(error) => Reply::None.send_error(cx, who, error),
    }
    Ok(())
}

fn hand_to_owner(
    cx: &mut Context,
    features: &mut Features,
    who: ObjectId,
    action: GameAction,
) -> ActionResult<Routed> {
    use GameAction as A;
    use QueuedAction as Q;
    let queue = |action| Ok(Routed::Queue(action));
    let unsupported = |feature| Ok(Routed::Unsupported(feature));
    match action {
        // Movement.
        A::LoginComplete => positions::leave_portal_space(cx, who)?,
        A::AutonomousPosition { position, sequences, .. } => {
            report_position(cx, features, who, &position, sequences)?
        }
        A::MoveToState(state) => {
            report_position(cx, features, who, &state.position, state.sequences)?;
            motion::change(cx, who, &state)?;
        }
        A::Jump(jump) => {
            if jump.position != Position::default() {
                report_position(cx, features, who, &jump.position, jump.sequences)?;
            }
            features.positions.jump(cx, who, &jump)?;
        }
        A::RecallLifestone => return queue(Q::Recall),
        A::JumpNonAutonomous { .. }
        | A::DoMovementCommand { .. }
        | A::StopMovementCommand { .. }
        | A::AutonomyLevel { .. } => {
            return unsupported("movement that the server simulates");
        }
        A::RecallMarketplace | A::RecallHometown | A::AdvocateTeleport { .. } => {
            return unsupported("teleports to places in Dereth");
        }

        // Objects and items.
        A::Appraise { object } => {
            appraisal::appraise(cx, &features.open_containers, &features.item_mana, who, object)
        }
        A::QueryHealth { object } => vitals::query_health(cx, who, object)?,
        A::NoLongerViewingContents { container } => features.open_containers.close(cx, who, container),
        A::Use { object } => return queue(Q::Use(object)),
        A::UseWithTarget { source, target } => return queue(Q::UseWithTarget { source, target }),
        A::PutItemInContainer { item, container, placement } => {
            return queue(Q::Put { source: ItemSource::whole(item), container, placement });
        }
        A::StackableSplitToContainer { stack, container, placement, amount } => {
            return queue(Q::Put { source: ItemSource::part(stack, amount), container, placement });
        }
        A::DropItem { item } => return queue(Q::Drop(ItemSource::whole(item))),
        A::StackableSplitToWorld { stack, amount } => return queue(Q::Drop(ItemSource::part(stack, amount))),
        A::GetAndWieldItem { item, location } => {
            return queue(Q::Wield { source: ItemSource::whole(item), slot: location });
        }
        A::StackableSplitToWield { stack, location, amount } => {
            return queue(Q::Wield { source: ItemSource::part(stack, amount), slot: location });
        }
        A::StackableMerge { from, to, amount } => return queue(Q::Merge { from, to, amount }),
        A::GiveObject { target, item, amount } => return queue(Q::Give { target, item, amount }),
        A::Buy { vendor, items, .. } => return queue(Q::Buy { vendor, items }),
        A::Sell { vendor, items } => return queue(Q::Sell { vendor, items }),
        A::QueryItemMana { item } => features.item_mana.query(cx, who, item),
        A::SetInscription { .. } => return unsupported("inscriptions"),
        A::Salvage { .. } => return unsupported("salvaging"),
        A::OpenTrade { .. }
        | A::CloseTrade
        | A::AddToTrade { .. }
        | A::AcceptTrade(_)
        | A::DeclineTrade
        | A::ResetTrade => {
            return unsupported("secure trade");
        }

        // Combat and magic.
        A::ChangeCombatMode { mode } => return queue(Q::ChangeCombatMode(mode)),
        A::MeleeAttack { target, height, power } => {
            return queue(Q::Attack(Attack::Melee { target, height, power }));
        }
        A::MissileAttack { target, accuracy, .. } => {
            return queue(Q::Attack(Attack::Missile { target, accuracy }));
        }
        A::CancelAttack => features.actions.cancel_attack(cx, who),
        A::CastTargetedSpell { target, spell } => return queue(Q::Cast { spell, target }),
        A::CastUntargetedSpell { spell } => return queue(Q::Cast { spell, target: who }),
        A::RemoveSpell { spell } => spellbook::forget(cx, who, spell)?,
        A::SpellbookFilter { filters } => spellbook::set_filters(cx, who, filters)?,
        A::SetDesiredComponentLevel { weenie_class, amount } => {
            spellbook::want_component(cx, who, weenie_class, amount)?
        }
        A::EnterPkLite | A::RecallPkArena | A::RecallPkLiteArena => {
            return unsupported("fights between players");
        }
        A::Suicide => return unsupported("suicide"),
        A::ClearConsentList
        | A::DisplayConsentList
        | A::RemoveFromConsentList { .. }
        | A::AddLootPermission { .. }
        | A::RemoveLootPermission { .. } => return unsupported("player corpses"),

        // The character.
        A::RaiseAttribute { attribute, experience } => {
            advancement::raise_attribute(cx, who, attribute, experience)?
        }
        A::RaiseVital { vital, experience } => advancement::raise_vital(cx, who, vital, experience)?,
        A::RaiseSkill { skill, experience } => advancement::raise_skill(cx, who, skill, experience)?,
        A::TrainSkill { skill, credits } => advancement::train_skill(cx, who, skill, credits)?,
        A::SetCharacterOption { option, value } => settings::set_option(cx, who, option, value)?,
        A::SetCharacterOptions(options) => settings::set_options(cx, who, &options)?,
        A::AddShortcut(shortcut) => settings::add_shortcut(cx, who, shortcut.index, shortcut.object)?,
        A::RemoveShortcut { index } => settings::remove_shortcut(cx, who, index)?,
        A::AddSpellFavorite { spell, index, bar } => settings::add_to_spell_bar(cx, who, bar, spell, index)?,
        A::RemoveSpellFavorite { spell, bar } => settings::remove_from_spell_bar(cx, who, bar, spell)?,
        A::PingRequest => cx.outbox.event(who, GameEvent::PingResponse),
        A::SetTitle { .. } => return unsupported("titles"),
        A::QueryAge { .. } | A::QueryBirth { .. } => return unsupported("a character's age"),
        A::FinishBarber(_) => return unsupported("barbers"),
        A::AbandonContract { .. } => return unsupported("contracts"),
        A::AbuseReport { .. } => return unsupported("abuse reports"),
        A::PluginList { .. } | A::PluginInfo { .. } => return unsupported("plugin queries"),

        // Chat.
        A::Talk { text } => chat::say(cx, who, &text)?,
        A::Tell { text, target } => chat::tell(cx, who, cx.characters.named(&target), &text)?,
        A::TalkDirect { text, target } => chat::tell(cx, who, Some(target), &text)?,
        A::Emote { text } => chat::emote(cx, who, &text)?,
        A::SoulEmote { text } => chat::soul_emote(cx, who, &text)?,
        A::ChannelBroadcast { channel, text } => channels::say_on_channel(cx, who, channel, &text)?,
        A::AddChannel { .. } | A::RemoveChannel { .. } | A::ListChannel { .. } | A::IndexChannels => {
            return unsupported("staff channels");
        }
        A::SetAfkMode { .. } | A::SetAfkMessage { .. } => return unsupported("away messages"),
        A::SquelchCharacter { .. } | A::SquelchAccount { .. } | A::SquelchGlobal { .. } => {
            return unsupported("squelches");
        }

        // Friends, fellowships and allegiances.
        A::AddFriend { name } => friends::add(cx, who, &name)?,
        A::RemoveFriend { id } => friends::remove(cx, who, id)?,
        A::RemoveAllFriends => friends::remove_all(cx, who)?,
        A::FellowshipCreate { name, share_experience } => {
            fellowship::create(cx, who, &name, share_experience)?
        }
        A::FellowshipQuit { disband } => fellowship::quit(cx, who, disband)?,
        A::FellowshipDismiss { id } => fellowship::dismiss(cx, who, id)?,
        A::FellowshipRecruit { id } => fellowship::recruit(cx, &mut features.confirmations, who, id)?,
        A::FellowshipAssignLeader { id } => fellowship::assign_leader(cx, who, id)?,
        A::FellowshipSetOpen { open } => fellowship::set_open(cx, who, open)?,
        A::FellowshipUpdateRequest { .. } => fellows::send_full_update(cx, who),
        A::SwearAllegiance { target } => return queue(Q::SwearAllegiance(target)),
        A::BreakAllegiance { target } => allegiance::break_oath(cx, who, target)?,
        A::AllegianceUpdateRequest { .. } => allegiance::send_update(cx, who),
        A::AllegianceInfoRequest { name } => allegiance::send_info(cx, who, &name)?,
        A::ConfirmationResponse { kind, context, accepted } => {
            if let Some(confirmation) = features.confirmations.answer(cx, who, kind, context, accepted) {
                accept_offer(cx, who, confirmation);
            }
        }
        A::QueryAllegianceName
        | A::ClearAllegianceName
        | A::SetAllegianceName { .. }
        | A::SetAllegianceOfficer { .. }
        | A::RemoveAllegianceOfficer { .. }
        | A::ListAllegianceOfficers
        | A::ClearAllegianceOfficers
        | A::SetAllegianceOfficerTitle { .. }
        | A::ListAllegianceOfficerTitles
        | A::ClearAllegianceOfficerTitles
        | A::AllegianceLockAction { .. }
        | A::SetAllegianceApprovedVassal { .. }
        | A::AllegianceChatGag { .. }
        | A::AllegianceChatBoot { .. }
        | A::AllegianceBoot { .. }
        | A::AddAllegianceBan { .. }
        | A::RemoveAllegianceBan { .. }
        | A::ListAllegianceBans
        | A::SetMotd { .. }
        | A::QueryMotd
        | A::ClearMotd => return unsupported("allegiance management"),

        // Housing, books and chess. The answer to a house query says that the character has no house.
        A::HouseQuery => cx.outbox.event(who, GameEvent::HouseStatus { error: WeenieError::BAD_PARAM }),
        A::RecallHouse
        | A::RecallMansion
        | A::AllegianceHouseAction { .. }
        | A::BuyHouse { .. }
        | A::RentHouse { .. }
        | A::AbandonHouse
        | A::QueryHouseCrystal { .. }
        | A::ListAvailableHouses { .. }
        | A::AddGuest { .. }
        | A::RemoveGuest { .. }
        | A::RemoveAllGuests
        | A::RequestGuestList
        | A::BootGuest { .. }
        | A::BootEveryone
        | A::SetOpenHouse { .. }
        | A::SetStoragePermission { .. }
        | A::AddAllStoragePermission
        | A::RemoveAllStoragePermission
        | A::SetHooksVisible { .. }
        | A::SetAllegianceGuestPermission { .. }
        | A::SetAllegianceStoragePermission { .. } => return unsupported("housing"),
        A::BookData { .. }
        | A::BookModifyPage { .. }
        | A::BookAddPage { .. }
        | A::BookDeletePage { .. }
        | A::BookPageData { .. } => {
            return unsupported("books");
        }
        A::ChessJoin { .. }
        | A::ChessQuit
        | A::ChessMove { .. }
        | A::ChessPass
        | A::ChessStalemate { .. } => {
            return unsupported("chess");
        }
    }
    Ok(Routed::Done)
}

/// The move's events are handled at once, so that a portal on the way takes effect before the rest of the message.
fn report_position(
    cx: &mut Context,
    features: &mut Features,
    who: ObjectId,
    position: &Position,
    echoed: MoveSequences,
) -> ActionResult {
    features.positions.report(cx, who, position, echoed)?;
    events::dispatch(cx, features);
    Ok(())
}

/// If the offer can no longer be carried out, it is the sender who is told why.
fn accept_offer(cx: &mut Context, who: ObjectId, Confirmation { offer, sender, .. }: Confirmation) {
    let result = match offer {
        Offer::Fellowship => fellowship::add_member(cx, sender, who),
        Offer::Allegiance => allegiance::accept_oath(cx, sender, who),
    };
    if let Err(error) = result {
        Reply::None.send_error(cx, sender, error);
    }
}
