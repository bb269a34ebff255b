//! The owner of each game event, or the reason why it has none.

use super::ignored::Routed;
use crate::character::Features;
use crate::chat_log::BlowSide;
use crate::context::Context;
use crate::features::blows::{self, Hit};
use crate::features::chat::{channels, notices};
use crate::features::crafting::salvage;
use crate::features::items::{equipment, inventory, mana};
use crate::features::portal_storm::{self, types::StormStage};
use crate::features::social::{allegiance, allegiance_management, confirmations, fellowship, friends};
use crate::features::writing::books;
use crate::features::{age, magic, recall, selection, tracking, using};
use crate::player::Player;
use crate::state::State;
use arwic_protocol::{GameEvent, PlayerDescription, PositionType, WeenieError};
use arwic_wire::ObjectId;
use std::slice;

pub(super) fn route(
    player: ObjectId,
    event: &GameEvent,
    cx: &mut Context<'_>,
    features: &mut Features,
) -> Routed {
    use GameEvent as E;
    // A capture may start long after the entry into the world.
    if cx.options.replay && cx.player.id == ObjectId(0) && player != ObjectId(0) {
        cx.player.id = player;
        cx.set_state(if matches!(event, E::PlayerDescription(_)) {
            State::EnteringWorld
        } else {
            State::InWorld
        });
    }
    let is_notice =
        matches!(event, E::TransientString { .. } | E::WeenieError { .. } | E::WeenieErrorWithString { .. });
    let routed = hand_over(player, event, cx, features);
    if !is_notice {
        cx.pending.on_other_event(cx.out);
    }
    routed
}

fn hand_over(player: ObjectId, event: &GameEvent, cx: &mut Context<'_>, features: &mut Features) -> Routed {
    use GameEvent as E;
    let Features {
        appraisals,
        channels,
        combat,
        last_corpse,
        containers,
        news,
        notices,
        spellbook,
        tells,
        ties,
        trading,
        vendors,
        vitals,
        ..
    } = features;
    match *event {
        E::PlayerDescription(ref description) => on_description(player, description, cx, features),

        // Items and containers.
        E::ItemInContainer { item, container, placement, kind } => {
            inventory::on_contained(cx, containers, news, item, container, placement, kind);
        }
        E::WieldItem { item, location } => equipment::on_wielded(cx, news, item, location),
        E::ItemInWorld { item } => inventory::on_dropped(cx, news, item),
        E::InventoryFailed { item, error } => inventory::on_failed(cx, item, error),
        E::ViewContents { container, ref items } => {
            let items = tracking::on_listed(cx, news, container, items);
            containers.on_view_contents(cx, container, &items);
        }
        E::CloseGroundContainer { container } => containers.on_closed(cx, container),
        E::UseDone { error } => using::on_use_done(cx, containers, &mut features.recipes, error),
        E::Appraisal(ref details) => {
            features.inscriptions.on_appraisal(details);
            appraisals.on_appraisal(cx, vendors, details);
        }
        E::ItemMana { item, fraction, success } => mana::on_item_mana(cx, item, success.then_some(fraction)),
        E::Vendor(ref vendor) => vendors.on_vendor(cx, vendor),

        // Crafting and writing.
        E::SalvageResult { skill, ref results, bonus_percent, .. } => {
            salvage::on_result(cx, skill, results, bonus_percent)
        }
        E::BookData(ref book) => features.books.on_book(cx, book),
        E::BookPageData { book, page, ref data } => features.books.on_page(cx, book, page, data),
        E::BookPageAdded { book, success, .. } => features.books.on_added(cx, book, success),
        E::BookPageDeleted { book, page, success } => features.books.on_deleted(cx, book, page, success),
        E::BookPageModified { book, page, success } => books::on_written(cx, book, page, success),

        // Secure trade.
        E::RegisterTrade { initiator, partner, stamp } => trading.on_opened(cx, [initiator, partner], stamp),
        E::AddToTrade { item, side, .. } => trading.on_offered(cx, item, side),
        E::TradeFailure { item, error } => trading.on_offer_refused(cx, item, error),
        E::AcceptTrade { by } => trading.on_accepted(cx, by),
        E::DeclineTrade { by } => trading.on_declined(cx, by),
        E::ResetTrade { by } => trading.on_emptied(cx, Some(by)),
        E::ClearTradeAcceptance => trading.on_emptied(cx, None),
        E::CloseTrade { .. } => trading.on_closed(cx),
        E::WeenieError { error: error @ WeenieError::TRADE_COMPLETE } => {
            notices.on_error(cx, error, "");
            trading.on_completed(cx, news);
        }
        E::TransientString { ref text } if trading.on_transient(cx, text) => {}
        E::OpenTrade { .. } | E::RemoveFromTrade { .. } => return Routed::Ignored("ACE never sends it."),

        // Combat.
        E::AttackDone { error } => combat.on_attack_done(cx, error),
        E::CommenceAttack => combat.on_commence_attack(cx),
        E::AttackerNotification { ref defender, damage_type: kind, damage, critical, .. } => {
            combat.on_own_blow(cx, defender, Some(Hit { damage, kind, critical }));
        }
        E::EvasionAttackerNotification { ref defender } => combat.on_own_blow(cx, defender, None),
        E::KillerNotification { ref text } => combat.on_kill(cx, text),
        E::DefenderNotification { ref attacker, damage_type: kind, damage, critical, .. } => {
            blows::on_weapon_blow(cx, BlowSide::Taken, attacker, Some(Hit { damage, kind, critical }));
        }
        E::EvasionDefenderNotification { ref attacker } => {
            blows::on_weapon_blow(cx, BlowSide::Taken, attacker, None);
        }
        E::VictimNotification { ref text } => {
            combat.on_death(cx, text);
            last_corpse.on_death(cx);
            recall::on_death(cx);
        }
        E::WeenieError { error: error @ WeenieError::KILLED_YOURSELF } => {
            combat.on_death(cx, &error.to_string());
            last_corpse.on_death(cx);
            recall::on_death(cx);
        }
        E::UpdateHealth { id, fraction } => selection::on_health(cx, id, fraction),

        // Magic. An enchantment can change the maximum of a vital.
        E::UpdateSpell(spell) => spellbook.on_learned(spell),
        E::RemoveSpell(spell) => spellbook.on_forgotten(cx, spell),
        E::UpdateEnchantment(ref one) => magic::on_enchanted(cx, vitals, slice::from_ref(one)),
        E::UpdateEnchantments { ref enchantments } => magic::on_enchanted(cx, vitals, enchantments),
        E::RemoveEnchantment(one) | E::DispelEnchantment(one) => {
            magic::on_enchantments_ended(cx, vitals, &[one])
        }
        E::RemoveEnchantments { ref spells } | E::DispelEnchantments { ref spells } => {
            magic::on_enchantments_ended(cx, vitals, spells);
        }
        E::PurgeEnchantments | E::PurgeBadEnchantments => {
            cx.player.stats_mut().purge_enchantments(matches!(event, E::PurgeBadEnchantments));
            vitals.update(cx);
        }

        // Chat.
        E::Popup { ref text } => notices::on_popup(cx, text),
        E::TransientString { ref text } => notices::on_transient(cx, text),
        E::WeenieError { error } => notices.on_error(cx, error, ""),
        E::WeenieErrorWithString { error, ref text } => {
            combat.on_error(cx, error, text);
            notices.on_error(cx, error, text);
        }
        E::Tell { ref text, ref sender, sender_id, .. } => tells.on_tell(cx, sender, sender_id, text),
        E::ChannelBroadcast { channel, ref sender, ref text } => {
            channels::on_broadcast(cx, channel, sender, text)
        }
        E::ChatRooms(rooms) => channels.on_rooms(rooms),
        E::Squelches { ref characters, ref global, .. } => features.squelches.on_list(cx, characters, global),
        E::PingResponse => features.pings.on_answer(cx),
        E::QueryAgeResponse { ref name, ref age } => age::on_age(cx, name, age),
        E::AllegianceInfo { id, ref allegiance } => allegiance_management::on_info(cx, id, allegiance),
        E::AllegianceLogin { id, online } => allegiance::on_login(cx, ties, id, online),

        // Houses, chess and portal storms.
        E::HouseProfile { crystal, ref house } => features.housing.on_profile(cx, crystal, house),
        E::HouseData(ref data) => features.housing.on_own_house(cx, Some(data)),
        E::HouseStatus { .. } => features.housing.on_own_house(cx, None),
        E::HouseRentTime { rent_time } => features.housing.on_rent_time(cx, rent_time),
        E::HouseRentPayment { ref rent } => features.housing.on_rent_payment(cx, rent),
        E::HouseTransaction { error } => notices.on_error(cx, error, ""),
        E::HouseAccess(ref access) => features.housing.on_access(cx, access),
        E::AvailableHouses { kind, ref cells, total } => {
            features.housing.on_available(cx, kind, cells, total)
        }
        E::HouseRestrictions { house, ref restrictions, .. } => {
            if let Some(house) = cx.objects.get_mut(house) {
                house.set_restrictions(restrictions);
            }
        }
        E::ChessJoined { board, team } => features.chess.on_joined(cx, board, team),
        E::ChessStart { board, team } => features.chess.on_start(cx, board, team),
        E::ChessMoveResponse { board, result } => features.chess.on_response(cx, board, result),
        E::ChessOpponentTurn { board, ref turn, .. } => features.chess.on_opponent_turn(cx, board, turn),
        E::ChessOpponentStalemate { board, offered, .. } => {
            features.chess.on_opponent_stalemate(cx, board, offered)
        }
        E::ChessGameOver { board, winner } => features.chess.on_game_over(cx, board, winner),
        E::PortalStormBrewing { .. } => portal_storm::on_stage(cx, StormStage::Brewing),
        E::PortalStormImminent { .. } => portal_storm::on_stage(cx, StormStage::Imminent),
        E::PortalStorm => portal_storm::on_stage(cx, StormStage::Struck),
        E::PortalStormSubsided => portal_storm::on_stage(cx, StormStage::Subsided),

        // Titles and contracts.
        E::CharacterTitle { current, ref titles, .. } => features.titles.on_list(current, titles),
        E::UpdateTitle { title, display } => features.titles.on_update(cx, title, display),
        E::ContractTable { ref contracts } => features.contracts.on_table(cx.now(), contracts),
        E::ContractUpdate { contract, delete: true, .. } => features.contracts.on_removed(cx, contract.id),
        E::ContractUpdate { contract, .. } => features.contracts.on_update(cx, contract),

        // Other players.
        E::FriendsUpdate { ref friends, change } => friends::on_update(cx, ties, friends, change),
        E::FellowshipFullUpdate { ref fellowship } => {
            fellowship::on_full_update(cx, ties, &mut features.fellow_watch, fellowship.as_deref())
        }
        E::FellowshipUpdateFellow { id, ref fellow, .. } => {
            fellowship::on_fellow_update(cx, ties, id, fellow)
        }
        E::FellowshipQuit { id } => fellowship::on_quit(cx, ties, id),
        E::FellowshipDismiss { id } => fellowship::on_fellow_left(cx, ties, id),
        E::FellowshipDisband => fellowship::on_disband(cx, ties),
        E::AllegianceUpdate { ref allegiance, .. } => {
            features.charter.on_tree(allegiance);
            allegiance::on_update(cx, ties, allegiance);
        }
        E::ConfirmationRequest { kind, context, ref text } => {
            features.recipes.on_question(kind, cx.now());
            confirmations::on_request(cx, ties, kind, context, text)
        }
        E::ConfirmationDone { kind, context } => confirmations::on_done(ties, kind, context),

        E::AppraiseDone { .. }
        | E::FellowshipUpdateDone { .. }
        | E::FellowshipStatsDone { .. }
        | E::AllegianceUpdateDone { .. }
        | E::AllegianceUpdateAborted { .. } => return Routed::Ignored("It only marks the end of an update."),
        E::Inscription { .. } | E::ChannelList { .. } | E::ChannelIndex { .. } => {
            return Routed::Ignored("It answers a request that the client does not make.");
        }
        E::StartBarber(face) => features.barber.on_start(cx, face),
    }
    Routed::DONE
}

/// Hands out the parts of the description that comes with each entry into the world.
fn on_description(
    id: ObjectId,
    description: &PlayerDescription,
    cx: &mut Context<'_>,
    features: &mut Features,
) {
    *cx.player = Player::described(id, description, cx.now());
    features.spellbook = description.into();
    features.last_corpse.set(description.positions.get(PositionType::LAST_OUTSIDE_DEATH).copied());
    features.notices.on_login(cx.now());
    cx.objects.set_contents(id, &description.inventory);
    for worn in &description.equipment {
        cx.objects.wield(worn.id, id, worn.location);
    }
}
