//! The derive that states a binary layout once, for reading and writing.
