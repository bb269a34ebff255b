//! Carrying out an operator's orders.

use crate::api::gateway::{Refusal, StepEvent};
use crate::api::operation::{Operation, UnknownAccount};
use crate::features::Features;
use crate::login::disconnect;
use crate::model::account::Account;
use crate::prelude::*;
use crate::replication::broadcast;
use crate::save::autosave;
use crate::state::outbox::Update;

/// Carries out an order, and says what was done.
pub(crate) fn operate(
    cx: &mut Context,
    features: &mut Features,
    operation: Operation,
) -> Result<String, UnknownAccount> {
    Ok(match operation {
        Operation::Ban { account, seconds, reason } => {
            let until = cx.unix_time() + i64::from(seconds);
            edit_account(cx, &account, |account| {
                account.banned_until = until;
                account.ban_reason.clone_from(&reason);
            })?;
            if let Some(client) = cx.accounts.session(&cx.accounts.key(&account)) {
                disconnect::refuse(cx, features, client, Refusal::Banned { seconds, reason });
            }
            format!("{account} is banned for {seconds} seconds")
        }
        Operation::Unban(account) => {
            edit_account(cx, &account, |account| account.banned_until = 0)?;
            format!("{account} may log in")
        }
        Operation::GameMaster { account, granted } => {
            edit_account(cx, &account, |account| account.game_master = granted)?;
            if granted {
                format!("{account} is a game master")
            } else if cx.accounts.is_game_master(&cx.accounts.key(&account), &cx.options) {
                format!("{account} was named at the start, and is a game master until a restart")
            } else {
                format!("{account} is not a game master")
            }
        }
        Operation::Close => {
            cx.options.closed = true;
            "only game masters may log in".into()
        }
        Operation::Open => {
            cx.options.closed = false;
            "everybody may log in".into()
        }
        Operation::NewAccounts(allowed) => {
            cx.options.new_accounts = allowed;
            if allowed { "a first login makes its account" } else { "no new accounts are made" }.into()
        }
        Operation::Announce(text) => {
            let text = arwic_common::text::composed(&text);
            let event = StepEvent::Chat { from: cx.options.name.as_str().into(), text: text.as_str().into() };
            let message = ServerMessage::SystemChat { text, chat_type: ChatType::WORLD_BROADCAST };
            broadcast::to_world(cx, &Update::of(&message).with_step_event(event), |_, _| true);
            format!("told {} in the world", cx.players.count())
        }
        Operation::Who => list_players(cx),
    })
}

/// Changes an account and saves it.
fn edit_account(cx: &mut Context, name: &str, edit: impl FnOnce(&mut Account)) -> Result<(), UnknownAccount> {
    let key = cx.accounts.key(name);
    edit(cx.accounts.get_mut(&key).ok_or_else(|| UnknownAccount(name.into()))?);
    autosave::save_account(cx, key);
    Ok(())
}

fn list_players(cx: &Context) -> String {
    let line = |who| {
        let character = cx.characters.get(who)?;
        let tile = cx.world.get(who)?.location().tile();
        Some(format!("\n{} ({}) at {tile}", character.name, character.account))
    };
    let mut lines: Vec<String> = cx.players.ids().filter_map(line).collect();
    lines.sort();
    format!("{} in the world{}", lines.len(), lines.concat())
}
