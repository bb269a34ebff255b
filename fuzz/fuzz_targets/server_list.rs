//! A launcher's server list. Every entry must give an address that can be used.
#![no_main]

use arwic_net::{ServerAddress, ServerList};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for server in ServerList::parse(input).map(|list| list.servers).unwrap_or_default() {
        server.address().parse::<ServerAddress>().unwrap();
    }
});
