//! A connection, with the embedded server at its other end if there is one.

use crate::{Error, Launch, LocalWorld, folders};
use arwic_client::{Choice, Options};
use arwic_dat::Dats;
use arwic_net::{Client, Host, HostOptions, Pace, ServerAddress};
use arwic_server::{Server, Storage};
use arwic_wire::Password;
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

const LOCAL_ACCOUNT: &str = "Wanderer";

/// The client is dropped first, so that the server hears it leave.
pub(crate) struct Link {
    pub(crate) client: Client,
    pub(crate) host: Option<Host>,
    /// What the player knows the other end as.
    pub(crate) name: String,
    /// What the player should be told on arriving.
    pub(crate) remarks: Vec<String>,
}

/// A link that is being made on another thread, since a name lookup or a world's making would hold up frames.
pub(crate) struct Opening {
    pub(crate) name: String,
    thread: Option<JoinHandle<Result<Link, Error>>>,
}

impl Opening {
    fn new(name: &str, open: impl FnOnce() -> Result<Link, Error> + Send + 'static) -> Self {
        Self { name: name.to_owned(), thread: Some(std::thread::spawn(open)) }
    }

    pub(crate) fn local(world: LocalWorld, launch: &Launch) -> Self {
        let launch = launch.clone();
        Self::new("the world", move || Link::local(world, &launch))
    }

    pub(crate) fn server(
        address: ServerAddress,
        password: Password,
        session: Options,
        launch: &Launch,
    ) -> Self {
        let mut network = launch.network.clone();
        network.password = password;
        Self::new(&address.to_string(), move || {
            let client = Client::connect(&address, network, session)?;
            Ok(Link { client, host: None, name: address.to_string(), remarks: Vec::new() })
        })
    }

    pub(crate) fn poll(&mut self) -> Option<Result<Link, Error>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

pub(crate) fn session_options(account: &str, character: Choice, dats: Option<Dats>) -> Options {
    Options { character, dats: dats.map(Arc::new), ..Options::new(account) }
}

impl Link {
    pub(crate) fn replay(capture: &Path, dats: Option<Dats>) -> Result<Self, Error> {
        let client = Client::replay(capture, session_options("", Choice::Ask, dats), Pace::RealTime)?;
        Ok(Self { client, host: None, name: capture.display().to_string(), remarks: Vec::new() })
    }

    fn local(world: LocalWorld, launch: &Launch) -> Result<Self, Error> {
        // Other users of this machine can reach the port, so the game master's password is new each time.
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(Error::other)?;
        let password = Password::from(format!("{:032x}", u128::from_le_bytes(secret)));
        let mut options = arwic_server::Options::default();
        options.step_limit = world.step_limit;
        options.owner = Some((LOCAL_ACCOUNT.to_owned(), password.clone()));

        let storage = if world.map.is_some() || world.fresh {
            Storage::Memory
        } else {
            Storage::Folder(folders::demo_save())
        };
        let (map, pack) = (world.map.unwrap_or_else(arwic_demo::map), arwic_demo::pack());
        let mut remarks = Vec::new();
        let server = match Server::new(options.clone(), map.clone(), pack.clone(), storage) {
            Err(arwic_server::Error::FolderInUse { .. }) => {
                remarks.push(
                    "Another window has the demo's save open, so nothing from this one is kept.".to_owned(),
                );
                Server::new(options, map, pack, Storage::Memory)?
            }
            server => server?,
        };
        let host = Host::start(
            server,
            HostOptions { port: world.port, websocket: false, ..HostOptions::default() },
        )?;
        tracing::info!("the world is listening on {}", host.address());

        let mut network = launch.network.clone();
        (network.password, network.handshake_delay) = (password, Duration::ZERO);
        let client = Client::connect(&host.address().into(), network, Options::new(LOCAL_ACCOUNT))?;
        Ok(Self { client, host: Some(host), name: "the world".to_owned(), remarks })
    }
}
