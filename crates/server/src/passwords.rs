//! Password hashing with argon2id, off the simulation's thread.

use crate::worker::Worker;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};
use arwic_wire::Password;
use std::sync::Weak;

/// A password to test against an account's hash, or to hash for a new account.
pub(crate) struct Check {
    pub password: Password,
    pub hash: Option<String>,
    /// Dead once the connection is gone, so that abandoned logins cost nothing.
    pub wanted: Weak<()>,
}

/// Gives the account's hash if the password is good.
pub(crate) type Hasher<Tag> = Worker<Check, Option<String>, Tag>;

pub(crate) fn start<Tag>(cheap: bool) -> std::io::Result<Hasher<Tag>> {
    let lowest = Params::new(Params::MIN_M_COST, Params::MIN_T_COST, Params::MIN_P_COST, None);
    let argon = Argon2::from(lowest.ok().filter(|_| cheap).unwrap_or_default());
    Worker::start("passwords", move |checks, results| {
        for check in checks {
            if results.send(run(&argon, check)).is_err() {
                return;
            }
        }
    })
}

fn run(argon: &Argon2<'_>, check: Check) -> Option<String> {
    check.wanted.upgrade()?;
    let password = check.password.expose().as_bytes();
    match check.hash {
        Some(hash) => argon.verify_password(password, &PasswordHash::new(&hash).ok()?).ok().map(|()| hash),
        None => argon.hash_password(password).ok().map(|hash| hash.to_string()),
    }
}
