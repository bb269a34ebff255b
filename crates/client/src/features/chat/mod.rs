//! Chat: speech, tells, channels, and the server's own remarks.

pub(crate) mod channels;
pub(crate) mod notices;
pub(crate) mod speech;
pub(crate) mod tells;
