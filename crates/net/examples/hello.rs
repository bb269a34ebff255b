//! Logs in and names what the character sees: `cargo run -p arwic-net --example hello -- SERVER ACCOUNT`.

use arwic_client::{Event, Options};
use arwic_net::{Client, ConnectOptions};
use std::{env, error::Error, io, io::Write, iter, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let [server, account] = [1, 2].map(|n| env::args().nth(n).ok_or("usage: hello SERVER ACCOUNT"));
    let connect = ConnectOptions::new(env::var("ARWIC_PASSWORD").or(Err("set ARWIC_PASSWORD"))?);
    let mut client = Client::connect(&server?.parse()?, connect, Options::new(account?))?;
    while !client.session().is_over() && client.now() < Duration::from_secs(20) {
        client.wait(Duration::from_millis(50));
        let events = iter::from_fn(|| client.session_mut().poll_event());
        let mut news = events.filter(|event| matches!(event, Event::State { .. } | Event::Spawned(_)));
        news.try_for_each(|event| writeln!(io::stdout(), "{event:?}"))?;
    }
    Ok(())
}
