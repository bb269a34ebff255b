//! Books, signs and inscriptions.

pub(crate) mod books;
pub(crate) mod inscriptions;
