//! The details of a login, as far as they are known.

use super::dat_folder;
use crate::platform::ServerLogin;
use arwic_client::{Choice, Options};
use arwic_dat::Dats;
use arwic_net::ServerAddress;
use arwic_wire::Password;
use std::sync::Arc;

/// An account on a server. The start screen asks for what is missing.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Login {
    /// Where the server is.
    pub address: Option<ServerAddress>,
    /// The account's name.
    pub account: Option<String>,
    /// Its password.
    pub password: Option<Password>,
    /// The character to enter as. `None` stops at the list.
    pub character: Option<String>,
}

impl Login {
    /// The whole login if nothing is missing, so that the start screen can be skipped.
    ///
    /// Outdated DAT files are then named in the log, since the start screen would have named them.
    pub(crate) fn complete(self, dats: Option<Dats>) -> Option<ServerLogin> {
        let address = self.address?;
        let password = self.password?;
        let account = self.account?;
        for warning in dats.iter().flat_map(dat_folder::outdated) {
            tracing::warn!("{warning}");
        }
        Some(ServerLogin { address, password, options: session_options(&account, self.character, dats) })
    }
}

/// The options of a session that enters as `character`, or else stops at the character list.
pub(super) fn session_options(account: &str, character: Option<String>, dats: Option<Dats>) -> Options {
    let character = character.map_or(Choice::Ask, Choice::Named);
    Options { character, dats: dats.map(Arc::new), ..Options::new(account) }
}
