//! Chat: speech, tells, channels, and the server's own remarks.

pub(crate) mod away;
pub(crate) mod channels;
pub(crate) mod notices;
pub(crate) mod poses;
pub(crate) mod speech;
pub(crate) mod squelch;
pub(crate) mod tells;
