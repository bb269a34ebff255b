//! What the crates link when their default features are off.

use std::process::Command;

/// The names of the crates that a package links, given Cargo's feature flags.
fn linked(package: &str, flags: &[&str]) -> Vec<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--frozen", "--edges", "normal", "--prefix", "none", "--package", package])
        .args(flags)
        .env_remove("CARGO_RESOLVER_FEATURE_UNIFICATION")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

/// Asserts that each of `crates` is linked by default, and not with `flags`.
fn assert_dropped(package: &str, flags: &[&str], crates: &[&str]) {
    let by_default = linked(package, &[]);
    let with_flags = linked(package, flags);
    for name in crates.iter().map(|&name| name.to_owned()) {
        assert!(by_default.contains(&name), "{package} does not link {name} even by default");
        assert!(!with_flags.contains(&name), "{package} links {name} with {flags:?}");
    }
}

#[test]
fn the_game_without_the_desktop_links_no_luau_sockets_sqlite_or_window() {
    let crates = ["mlua", "mio", "rusqlite", "arwic-server", "winit", "cpal"];
    assert_dropped("arwic-game", &["--no-default-features"], &crates);
}

#[test]
fn the_program_without_a_window_links_no_audio_library() {
    assert_dropped("arwic", &["--no-default-features"], &["cpal", "kira", "arwic-audio"]);
}

#[test]
fn a_client_links_no_server() {
    let flags = ["--no-default-features", "--features", "client"];
    assert_dropped("arwic-net", &flags, &["arwic-server", "rusqlite", "tungstenite"]);
}
