//! Game messages, actions and events as plain types.
