//! Sockets, threads and the clock: drives clients and the server's gateways.
