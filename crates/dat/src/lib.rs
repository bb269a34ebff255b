//! DAT archives and their records, read and written.
