//! The player's requests in a trade. ACE answers few mistakes, so they are caught here.

use super::window::Offer;
use super::{CHANGED, CLOSE_TIME, DOUBT_TIME, OpenTrade, Trading};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::objects::{Kind, Object};
use crate::requests::{Closing, Plan, Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{self as protocol, Content, ContentKind, GameAction, WeenieError};
use arwic_wire::ObjectId;

const NO_TRADE: &str = "No trade is open.";
const HALF_OPEN: &str = "The trade did not open for your partner. Close it, and ask again.";

const OPEN_REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::TRADE_IGNORING,
        WeenieError::ALREADY_TRADING,
        WeenieError::TRADE_IN_COMBAT,
        WeenieError::TRADE_TOO_FAR,
        WeenieError::CHARACTER_NOT_AVAILABLE,
        WeenieError::ACTION_CANCELLED,
        WeenieError::DEAD,
    ],
    facts: &[],
    lines: &["*Olthoi* trade negotiations!"],
};
const OFFER_REFUSALS: Refusals = Refusals { lines: &["* cannot pick up more than *"], ..Refusals::NONE };
const ACCEPT_REFUSALS: Refusals = Refusals { lines: &[CHANGED], ..Refusals::NONE };

/// A request within a trade. ACE opens a trade for its opener alone if the partner drew a weapon or began another during
/// the walk, tells the opener nothing of that, and passes over these.
fn request(trade: &OpenTrade, action: GameAction, effect: Signal) -> Step {
    let step = Step::send(action).expect(effect);
    if trade.is_checked_by_server() { step } else { step.or_fail_in_silence(CLOSE_TIME, HALF_OPEN) }
}

pub(crate) fn plan_open(cx: &Context<'_>, partner: ObjectId) -> Plan {
    let other = cx.view().known(partner)?;
    require(partner != cx.player.id, || "You cannot trade with yourself.".into())?;
    require(other.kind() == Kind::Player, || format!("{} is not a player.", other.name()))?;
    let open = Step::send(GameAction::OpenTrade { partner }).expect(Signal::TradeOpened(partner));
    Ok(vec![open.refused_by(&OPEN_REFUSALS).after_walk(cx.walk_to(partner))])
}

impl Trading {
    fn require_open(&self) -> Result<&OpenTrade, Failure> {
        self.open.as_ref().ok_or_else(|| Failure::invalid(NO_TRADE))
    }

    fn require_open_mut(&mut self) -> Result<&mut OpenTrade, Failure> {
        self.open.as_mut().ok_or_else(|| Failure::invalid(NO_TRADE))
    }

    /// The item, if it can be put into the trade.
    pub(crate) fn offerable<'a>(&self, view: View<'a>, id: ObjectId) -> Result<&'a Object, Failure> {
        self.require_open()?;
        let item = view.carried(id)?;
        require(!view.is_on_offer(id), || format!("The {} is on offer already.", item.name()))?;
        require(!view.holds_offer(id), || format!("Something in the {} is on offer already.", item.name()))?;
        Ok(item)
    }

    pub(crate) fn plan_offer(&self, view: View<'_>, item: ObjectId) -> Plan {
        self.offerable(view, item)?;
        let trade = self.require_open()?;
        let slot = trade.window.mine.len() as u32;
        let offer = request(trade, GameAction::AddToTrade { item, slot }, Signal::Offered(item));
        Ok(vec![offer.closed_by(Closing::InventoryFailed(item)).refused_by(&OFFER_REFUSALS)])
    }

    pub(crate) fn plan_accept(&mut self, player: ObjectId, revision: u32) -> Plan {
        let trade = self.require_open_mut()?;
        let window = &trade.window;
        require(revision == window.revision && !trade.is_spoilt, || CHANGED.into())?;
        require(window.is_described(), || "The server has yet to say what is on offer.".into())?;
        let list = |offers: &[Offer]| {
            let entry = |offer: &Offer| Content { id: offer.id, kind: ContentKind::ITEM };
            trade.is_checked_by_server().then(|| offers.iter().map(entry).collect())
        };
        let accepted = protocol::Trade {
            partner: window.partner,
            stamp: trade.stamp,
            initiator: player.0,
            accepted: true,
            offered: list(&window.mine),
            received: list(&window.theirs),
            ..protocol::Trade::default()
        };
        trade.accepting = Some(revision);
        let accept = Step::send(GameAction::AcceptTrade(accepted.into())).expect(Signal::TradeAccepted);
        Ok(vec![accept.refused_by(&ACCEPT_REFUSALS)])
    }

    pub(crate) fn plan_decline(&self) -> Plan {
        self.require_open()?;
        Ok(vec![Step::send(GameAction::DeclineTrade).expect(Signal::TradeDeclined)])
    }

    pub(crate) fn plan_reset(&self) -> Plan {
        let trade = self.require_open()?;
        let reset = request(trade, GameAction::ResetTrade, Signal::TradeEmptied);
        // On ACE the partner's client could not trust an offer that came straight after.
        let pause = Step::wait_for_refusal(2 * DOUBT_TIME);
        Ok(if trade.is_checked_by_server() { vec![reset] } else { vec![reset, pause] })
    }

    pub(crate) fn plan_close(&mut self, cx: &Context<'_>) -> Plan {
        self.require_open_mut()?.closing_since = Some(cx.now());
        Ok(vec![Step::send(GameAction::CloseTrade).expect(Signal::TradeClosed)])
    }
}
