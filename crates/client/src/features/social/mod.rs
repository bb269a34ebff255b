//! Friends, the fellowship, the allegiance, and the server's questions.

pub(crate) mod allegiance;
pub(crate) mod allegiance_management;
pub(crate) mod charter;
pub(crate) mod confirmations;
pub(crate) mod fellowship;
pub(crate) mod friends;
pub(crate) mod ties;
pub(crate) mod types;
