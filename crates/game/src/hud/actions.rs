//! The buttons for what can be done with an object, in the target panel and in an item's context menu.

use super::context::Hud;
use arwic_client::{Command, Goal, Kind, MoveCommand, Object, Squelch, UseMeaning};
use arwic_protocol::{ChatType, ObjectFlags};
use arwic_wire::ObjectId;
use egui::{Button, Ui};

/// Shows a button for each thing that can be done with the object.
pub(crate) fn action_buttons(ui: &mut Ui, hud: &mut Hud<'_>, id: ObjectId) {
    let session = hud.session();
    let Some(object) = session.objects().get(id) else { return };
    let amount = hud.chosen_amount(id);
    if object.kind() == Kind::Creature {
        if session.player().attacking() == Some(id) {
            hud.button(ui, "Stop attacking", Command::CancelAttack);
        } else if ui.button("Attack").clicked() {
            hud.attack(id);
        }
    }
    let is_other_player = object.kind() == Kind::Player && id != session.player().id;
    if is_other_player {
        player_buttons(ui, hud, object);
    }
    match session.meaning_of_use(id) {
        Ok(UseMeaning::Take) => hud.button(ui, "Take", Command::Take { item: id, amount }),
        Ok(UseMeaning::Activate) if object.weenie.flags.contains(ObjectFlags::BOOK) => {
            hud.button(ui, "Read", Command::Use { object: id });
        }
        Ok(meaning) if !matches!(object.kind(), Kind::Creature | Kind::Player) => {
            hud.button(ui, use_label(meaning, object.kind()), Command::Use { object: id });
        }
        _ => {}
    }
    if ui.button("Examine").clicked() {
        hud.examine(id);
    }
    if is_other_player && session.trade().is_none() {
        hud.button(ui, "Trade", Command::OpenTrade { partner: id });
    }
    if session.carries(id) {
        if let Some(container) = object.container()
            && amount.is_some()
        {
            hud.button(ui, "Split", Command::MoveItem { item: id, container, placement: 0, amount });
        }
        if session.external().is_some() {
            hud.button(ui, "Put in", Command::Put { item: id, amount });
        }
        if session.trade().is_some() && !session.is_on_offer(id) {
            hud.button(ui, "Offer", Command::Offer { item: id, amount });
        }
        if session.vendor().is_some() {
            hud.button(ui, "Sell", hud.sale_of(id));
        }
        hud.button(ui, "Drop", Command::Drop { item: id, amount });
    } else if object.position().is_some() && id != session.player().id {
        hud.button(ui, "Go to", Command::Move(MoveCommand::Goto(Goal::Object(id))));
    }
    if is_other_player {
        player_menu(ui, hud, object);
    }
}

fn player_buttons(ui: &mut Ui, hud: &mut Hud<'_>, other: &Object) {
    let (id, name) = (other.id, other.name());
    let social = hud.session().social();
    if ui.button("Tell").clicked() {
        hud.start_tell(name);
    }
    let fellowship = social.fellowship.as_ref();
    if !fellowship.is_some_and(|it| it.members.iter().any(|fellow| fellow.id == id)) {
        let recruit = ui.add_enabled(fellowship.is_some(), Button::new("Recruit"));
        if recruit.on_disabled_hover_text("Found a fellowship first, under People").clicked() {
            hud.send(Command::Recruit { player: id });
        }
    }
}

/// What is less often done with another player.
fn player_menu(ui: &mut Ui, hud: &mut Hud<'_>, other: &Object) {
    let (id, name) = (other.id, other.name());
    let social = hud.session().social();
    let menu = ui.menu_button("…", |ui| {
        if !social.friends.iter().any(|friend| friend.id == id) {
            hud.button(ui, "Add as a friend", Command::AddFriend { name: name.to_owned() });
        }
        if social.allegiance.patron.is_none() {
            hud.button(ui, "Swear allegiance", Command::Swear { patron: id });
        }
        hud.button(
            ui,
            "Permit to loot your corpse",
            Command::Permit { name: name.to_owned(), allowed: true },
        );
        let what = Squelch::Object { id, kind: ChatType::ALL_CHANNELS };
        hud.button(ui, "Squelch", Command::Squelch { what, on: true });
    });
    menu.response.accessible_name("More for this player");
}

/// The label of the button that uses an object.
fn use_label(meaning: UseMeaning, kind: Kind) -> &'static str {
    match (meaning, kind) {
        (UseMeaning::Open | UseMeaning::Show, _) => "Open",
        (UseMeaning::Close, _) => "Close",
        (UseMeaning::Wield, _) => "Equip",
        (UseMeaning::Unwield, _) => "Put away",
        (UseMeaning::ChooseTarget, _) => "Use on…",
        (UseMeaning::Salvage, _) => "Salvage…",
        (_, Kind::Vendor) => "Trade",
        (_, Kind::Npc) => "Talk",
        (_, Kind::Portal) => "Enter",
        _ => "Use",
    }
}
