//! Secure trade. The server sends only the changes, and not all of those, so the client keeps the state.

pub(crate) mod commands;
pub(crate) mod window;

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::{Event, TradeReport};
use crate::features::tracking::overtaking::{Before, Move, RecentNews};
use crate::requests::{Lanes, Notice, Owner, Signal, Step};
use arwic_protocol::{GameAction, WeenieError};
use arwic_wire::ObjectId;
use std::time::Duration;
use window::{Offer, Trade};

/// The most offers of one side. A player can carry fewer things than this.
const MAX_OFFERS: usize = 512;
/// The `side` of the player's own offers.
const OWN_SIDE: u32 = 1;
/// ACE tells of the partner's offer a tick late. One that comes this soon after other news may be the older.
const DOUBT_TIME: Duration = Duration::from_millis(250);
/// How long a close waits for its answer. ACE gives none if the partner's side of the trade never opened.
const CLOSE_TIME: Duration = Duration::from_secs(3);

const EXCHANGING: &str = "The items are being traded";
const CHANGED: &str = "The trade has changed. Look it over, and accept it again.";

#[derive(Debug, Default)]
pub(crate) struct Trading {
    open: Option<OpenTrade>,
    /// The last revision of the trade before, so that no two trades share one.
    last_revision: u32,
}

#[derive(Debug)]
struct OpenTrade {
    window: Trade,
    /// What the user was told last.
    reported: TradeReport,
    /// ACE's is 0. A server that stamps its trades also checks an acceptance against the offers that it lists.
    stamp: f64,
    /// The revision of an acceptance that the server has yet to note.
    accepting: Option<u32>,
    accepted_at: Option<Duration>,
    partner_reset_at: Option<Duration>,
    closing_since: Option<Duration>,
    /// Whether the items are changing hands.
    is_exchanging: bool,
    /// Whether the window may not be what the server has. A reset is on its way.
    is_spoilt: bool,
}

impl OpenTrade {
    fn is_checked_by_server(&self) -> bool {
        self.stamp != 0.0
    }

    fn spoil(&mut self, cx: &mut Context<'_>, reason: &str) {
        if !std::mem::replace(&mut self.is_spoilt, true) && !cx.options.replay {
            cx.out.send(GameAction::ResetTrade);
            cx.note(ChatKind::Refusal, reason);
        }
    }

    fn empty(&mut self, cx: &mut Context<'_>) {
        // The server never deletes what the partner offered. A weapon in their hand was in sight anyway.
        for Offer { id, .. } in std::mem::take(&mut self.window.theirs) {
            let is_in_sight = cx.objects.get(id).is_some_and(|it| it.physics.parent.is_some());
            if !is_in_sight && cx.objects.is_within(id, self.window.partner) {
                cx.remove_object(id);
            }
        }
        self.window.mine.clear();
        self.window.revise();
        self.is_exchanging = false;
        self.is_spoilt = false;
    }

    /// Brings the offers up to date with the objects that they stand for.
    fn refresh(&mut self, cx: &mut Context<'_>) {
        let has_changed = |offer: &Offer| {
            !cx.view().carries(offer.id) || !offer.is_same_as(&Offer::of(cx.objects, offer.id))
        };
        // The server would not tell the partner, and would trade the item as it is now.
        if self.window.mine.iter().any(has_changed) {
            self.spoil(cx, "Something that you offered has changed, so the trade is cleared.");
        }
        let mut is_revised = false;
        for offer in self.window.theirs.iter_mut().filter(|offer| cx.objects.get(offer.id).is_some()) {
            let current = Offer::of(cx.objects, offer.id);
            is_revised |= offer.weenie.is_some() && !offer.is_same_as(&current);
            *offer = current;
        }
        if is_revised {
            self.spoil(cx, "Something that you were offered has changed, so the trade is cleared.");
        }
    }

    /// Tells the user of a change, once every offer has a name.
    fn report(&mut self, cx: &mut Context<'_>) {
        let report = self.window.report();
        if report != self.reported && self.window.is_described() {
            self.reported = report.clone();
            cx.out.emit(Event::TradeChanged(report));
        }
    }
}

impl Trading {
    pub(crate) fn window(&self) -> Option<&Trade> {
        self.open.as_ref().map(|trade| &trade.window)
    }

    /// The invited player is told the opener's id twice.
    pub(crate) fn on_opened(&mut self, cx: &mut Context<'_>, players: [ObjectId; 2], stamp: f64) {
        let Some(partner) = players.into_iter().find(|id| *id != cx.player.id) else { return };
        self.on_closed(cx);
        let name = cx.objects.get(partner).map_or_else(|| partner.to_string(), |it| it.name().to_owned());
        cx.note(ChatKind::System, &format!("You are trading with {name}."));
        let window = Trade::new(partner, name, self.last_revision.wrapping_add(1));
        cx.out.emit(Event::TradeOpened(window.report()));
        self.open = Some(OpenTrade {
            reported: window.report(),
            window,
            stamp,
            accepting: None,
            accepted_at: None,
            partner_reset_at: None,
            closing_since: None,
            is_exchanging: false,
            is_spoilt: false,
        });
        cx.signal(Signal::TradeOpened(partner));
    }

    pub(crate) fn on_offered(&mut self, cx: &mut Context<'_>, item: ObjectId, side: u32) {
        let Some(trade) = &mut self.open else { return };
        let (now, was_accepted) = (cx.now(), trade.window.accepted);
        let offers = if side == OWN_SIDE { &mut trade.window.mine } else { &mut trade.window.theirs };
        let is_full = offers.len() >= MAX_OFFERS;
        if !is_full && offers.iter().all(|offer| offer.id != item) {
            offers.push(Offer::of(cx.objects, item));
        }
        trade.window.revise();
        let may_be_late = side != OWN_SIDE && !trade.is_checked_by_server() && !cx.options.replay;
        let may_be_before =
            |time: Option<Duration>| may_be_late && time.is_some_and(|at| now < at + DOUBT_TIME);
        if is_full {
            trade.spoil(cx, "The trade has too many items, so it is cleared.");
        } else if may_be_before(trade.partner_reset_at) {
            trade.spoil(cx, "That offer may have been taken back already, so the trade is cleared.");
        } else if was_accepted && may_be_before(trade.accepted_at) {
            cx.out.send(GameAction::DeclineTrade);
        }
        trade.report(cx);
        cx.signal(Signal::Offered(item));
    }

    /// ACE has cleared both acceptances by the time that it refuses an offer.
    pub(crate) fn on_offer_refused(&mut self, cx: &mut Context<'_>, item: ObjectId, error: WeenieError) {
        if let Some(trade) = &mut self.open {
            trade.window.clear_acceptance();
        }
        let sentence = cx.show_error(error);
        cx.pending.on_inventory_failed(Some(item), sentence, cx.out);
    }

    pub(crate) fn on_accepted(&mut self, cx: &mut Context<'_>, by: ObjectId) {
        let Some(trade) = &mut self.open else { return };
        if by != cx.player.id {
            trade.window.partner_accepted = true;
            return;
        }
        // The acceptance crossed a change on the way. It can be taken back unless the partner has accepted too.
        let is_stale = trade.accepting.take().is_some_and(|revision| revision != trade.window.revision);
        if is_stale && !trade.window.partner_accepted {
            cx.out.send(GameAction::DeclineTrade);
            cx.note(ChatKind::Refusal, CHANGED);
            return cx.pending.on_notice(Notice::Transient(CHANGED.into()), cx.out);
        }
        trade.window.accepted = true;
        trade.accepted_at = Some(cx.now());
        trade.report(cx);
        cx.signal(Signal::TradeAccepted);
    }

    pub(crate) fn on_declined(&mut self, cx: &mut Context<'_>, by: ObjectId) {
        let Some(trade) = &mut self.open else { return };
        if by == cx.player.id {
            trade.window.accepted = false;
            trade.report(cx);
            cx.signal(Signal::TradeDeclined);
        } else {
            trade.window.partner_accepted = false;
        }
    }

    /// Both sides have been emptied: by a player, after a trade, or because the trade could not be made.
    pub(crate) fn on_emptied(&mut self, cx: &mut Context<'_>, by: Option<ObjectId>) {
        let Some(trade) = &mut self.open else { return };
        if by == Some(trade.window.partner) {
            trade.partner_reset_at = Some(cx.now());
        }
        if trade.is_exchanging && trade.closing_since.is_some() {
            trade.closing_since = Some(cx.now());
            cx.out.send(GameAction::CloseTrade);
        }
        trade.empty(cx);
        trade.report(cx);
        cx.signal(Signal::TradeEmptied);
    }

    /// Returns whether the line is news of the trade, and so no refusal.
    pub(crate) fn on_transient(&mut self, cx: &mut Context<'_>, text: &str) -> bool {
        let Some(trade) = &mut self.open else { return false };
        if text == EXCHANGING {
            trade.is_exchanging = true;
            // The server ignores every request about the trade until the items have arrived.
            cancel_unanswered(cx, &[Signal::TradeDeclined, Signal::TradeEmptied]);
            cx.pending.start(Owner::Client, Lanes::TRADE, vec![Step::wait_for(Signal::TradeEmptied)], cx.out);
        }
        let is_news = text == EXCHANGING || text.ends_with(" accepted the offer");
        if is_news {
            cx.note(ChatKind::System, text);
        }
        is_news
    }

    pub(crate) fn on_completed(&mut self, cx: &mut Context<'_>, news: &mut RecentNews) {
        let Some(trade) = &mut self.open else { return };
        trade.is_exchanging = true;
        for offer in &trade.window.mine {
            // Its deletion may trail this, and the partner may offer it back at once.
            news.keep_move(offer.id, Move::Removed(Before::HeldBy(Some(cx.player.id))), cx.now());
            if cx.view().carries(offer.id) {
                cx.remove_object(offer.id);
            }
        }
        cx.out.emit(Event::TradeCompleted(trade.window.report()));
    }

    pub(crate) fn on_closed(&mut self, cx: &mut Context<'_>) {
        let Some(mut trade) = self.open.take() else { return };
        let report = trade.window.report();
        trade.empty(cx);
        self.last_revision = trade.window.revision;
        cx.out.emit(Event::TradeClosed(report));
        cx.signal(Signal::TradeClosed);
        cx.signal(Signal::TradeEmptied);
        cancel_unanswered(cx, &[Signal::TradeAccepted, Signal::TradeDeclined]);
    }

    pub(crate) fn tick(&mut self, cx: &mut Context<'_>) {
        let time = CLOSE_TIME.max(cx.pending.straggler_time(cx.now()));
        let closing_since = self.open.as_ref().filter(|it| !it.is_exchanging).and_then(|it| it.closing_since);
        if closing_since.is_some_and(|at| cx.now() >= at + time) {
            self.on_closed(cx);
        }
    }

    /// Follows every message, since any may have changed an offered item.
    pub(crate) fn reconcile(&mut self, cx: &mut Context<'_>) {
        if let Some(trade) = self.open.as_mut().filter(|trade| !trade.is_exchanging) {
            trade.refresh(cx);
            trade.report(cx);
        }
        cx.player.offered = self.window().iter().flat_map(|it| &it.mine).map(|offer| offer.id).collect();
    }
}

/// Ends the offers in flight, and the requests that expect one of `signals`.
fn cancel_unanswered(cx: &mut Context<'_>, signals: &[Signal]) {
    let offers = cx.pending.expected().filter(|signal| matches!(signal, Signal::Offered(_)));
    for signal in Vec::from_iter(offers.chain(signals.iter().copied())) {
        cx.pending.cancel_expecting(signal, cx.out);
    }
}
