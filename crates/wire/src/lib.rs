//! Little-endian layouts, strings, ids and positions, as Asheron's Call stores them.
