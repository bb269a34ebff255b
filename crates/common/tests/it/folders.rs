//! Users' files are at these paths, so they cannot change.

use arwic_common::folders;
use std::path::Path;
use std::process::Command;

const IS_CHILD: &str = "ARWIC_TEST_FOLDERS";

/// The test runs itself again as a child process, which is the only safe way to give it another environment.
#[test]
fn files_are_in_the_xdg_folders() {
    if std::env::var_os(IS_CHILD).is_none() {
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "folders::files_are_in_the_xdg_folders"])
            .envs([(IS_CHILD, "1"), ("HOME", "/nowhere"), ("XDG_CACHE_HOME", "/elsewhere")])
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME")
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.contains("ok. 1 passed"), "{printed}");
        return;
    }
    for (path, expected) in [
        (folders::home(), "/nowhere"),
        (folders::settings_file(), "/nowhere/.config/arwic/settings.toml"),
        (folders::demo_save(), "/nowhere/.local/share/arwic/demo"),
        (folders::dats(), "/nowhere/.local/share/arwic/dats"),
        (folders::plugin_stores(), "/nowhere/.local/share/arwic/plugins"),
        (folders::screenshots(), "/nowhere/.local/share/arwic/screenshots"),
        (folders::world_cache(), "/elsewhere/arwic/worlds"),
    ] {
        assert_eq!(path, Path::new(expected));
    }
}
