//! Joins the transport's server end to the game.

use arwic_server::{ClientId, Gateway, Output, Server};
use arwic_transport::{Closure, ConnectionId, ServerEndpoint, ServerEvent};
use std::time::Duration;

/// The game's clock counts seconds from this moment, in seconds since 1970: the day the retail worlds closed.
pub(crate) const CLOCK_EPOCH: f64 = 1_485_882_000.0;

/// Tells the game what the transport has to tell.
pub(crate) fn hand_over(now: Duration, endpoint: &mut ServerEndpoint, server: &mut Server) {
    while let Some(event) = endpoint.poll_event() {
        match event {
            ServerEvent::Login { id, address, account, password } => {
                tracing::debug!("{address} logs in as {account:?}");
                server.login(now, ClientId(id.0), Gateway::Ac, &account, password);
            }
            ServerEvent::Connected(id) => server.connected(now, ClientId(id.0)),
            ServerEvent::Message(id, message) => server.receive(now, ClientId(id.0), &message.bytes),
            ServerEvent::FastClock(id) => server.fast_clock(now, ClientId(id.0)),
            ServerEvent::Closed(id, why) => {
                if !matches!(why, Closure::Left | Closure::Abandoned) {
                    tracing::info!("dropped a client: {why}");
                }
                server.disconnect(now, ClientId(id.0));
            }
        }
    }
}

/// Whom an order of the game's is about.
fn addressee(output: &Output) -> ClientId {
    let (Output::Accepted { client }
    | Output::Send { client, .. }
    | Output::Step { client, .. }
    | Output::Close { client, .. }) = output;
    *client
}

/// Carries out one of the game's orders.
pub(crate) fn obey(now: Duration, output: Output, endpoint: &mut ServerEndpoint) {
    let id = ConnectionId(addressee(&output).0);
    match output {
        Output::Accepted { .. } => endpoint.accept(now, id),
        Output::Send { queue, bytes, .. } => endpoint.send(id, queue, &bytes),
        Output::Close { .. } => endpoint.close(now, id),
        Output::Step { .. } => {}
    }
}
