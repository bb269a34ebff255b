//! A password that cannot be printed or logged by accident.

use std::fmt;

/// An account's password. It has no `Display` and no `Serialize`, and its `Debug` hides it.
#[derive(Clone, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(transparent)]
pub struct Password(String);

impl Password {
    /// The text, for the login packet and the hash only.
    pub fn expose(&self) -> &str {
        &self.0
    }

    /// The name and the password in an account that is given as `NAME:PASSWORD`, as launchers give it for some servers.
    ///
    /// Those servers cut at the first colon. Beside a different password that is not empty, the colon is part of the name.
    pub fn split_account<'a>(&self, account: &'a str) -> Option<(&'a str, &'a str)> {
        account.split_once(':').filter(|(_, password)| self.0.is_empty() || self.0 == *password)
    }
}

impl<T: Into<String>> From<T> for Password {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(hidden)")
    }
}
