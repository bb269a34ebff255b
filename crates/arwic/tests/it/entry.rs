//! Ways into the game other than the demo: the start screen, a launcher, a map, a replay, DAT files.

use crate::support::{Home, PASSWORD, error_line};
use crate::window::Window;

fn fill(window: &Window, field: &str, text: &str) {
    window.click(field);
    window.key("ctrl+a");
    window.type_text(text);
}

#[test]
fn the_start_screen_explains_a_refusal_and_remembers_all_but_the_password() {
    let home = Home::new();
    let (_server, address) = home.serve(&[]);
    assert_eq!(home.bot(&address, "ada").finish(), Some(0));
    home.draw_cheaply();
    let mut window = Window::open_command(&home, home.arwic(&["play"]).env_remove("ARWIC_PASSWORD"));
    fill(&window, "Address field", &address);
    fill(&window, "Account field", "ada");
    fill(&window, "Password field", "wrong");
    window.click("Connect");
    window.wait_for("password");
    window.picture("start");

    fill(&window, "Password field", PASSWORD);
    window.key("Return");
    window.click("Delete");
    window.click("Yes, delete");
    window.wait_for("(deleted)");
    window.picture("lobby");
    window.click("Restore");
    window.click("Enter the world");
    window.click("Menu");
    window.point_at(window.spot("Quit"));
    window.display.xdotool(&["click", "1"]);
    assert_eq!(window.program.finish(), Some(0));
    home.assert_logged_off(&address, "ada");

    let settings = std::fs::read_to_string(home.path().join("config/arwic/settings.toml")).unwrap();
    assert!(
        settings.contains(&address) && settings.contains("\"ada\"") && !settings.contains(PASSWORD),
        "{settings}"
    );
}

#[test]
fn a_launchers_arguments_log_in_and_a_wrong_password_exits_with_3() {
    let home = Home::new();
    let (_server, address) = home.serve(&[]);
    let window = Window::open(&home, &["-a", "ada", "-v", "-launched", "-h", &address, "-rodat", "off"]);
    window.wait_for("Enter the world");

    let mut refused = home.arwic(&["play", &address, "--account", "ada"]);
    assert!(
        error_line(&refused.env("DISPLAY", &window.display.name).output().unwrap(), 3).contains("password")
    );
}

#[test]
fn a_password_given_with_the_account_logs_in_and_is_never_shown_or_kept() {
    let home = Home::new();
    let (_server, address) = home.serve(&[]);
    let (host, port) = address.split_once(':').unwrap();
    let bot = |account| {
        let mut command = home.arwic(&["bot", &address, "--account", account, "--record", "bot.pcap"]);
        command.env_remove("ARWIC_PASSWORD").output().unwrap().status.code()
    };
    assert_eq!(bot("ada:hunter:2"), Some(0));
    assert_eq!(bot("ada:hunter:3"), Some(3));
    let launch = |account| {
        let log = std::fs::File::options().create(true).append(true).open(home.path().join("log")).unwrap();
        let mut command = home.arwic(&["-h", host, "-p", port, "-a", account, "-rodat", "off"]);
        Window::open_command(&home, command.env("ARWIC_LOG", "trace").stderr(log))
    };
    let window = launch("ada:hunter:2");
    window.wait_for("Enter the world");
    window.quit();

    // A refusal leads to the start screen, whose Connect button saves what its account field holds.
    let window = launch("ada:hunter:3");
    window.wait_for("Account field");
    window.picture("launcher-refused");
    fill(&window, "Password field", "hunter:2");
    window.click("Connect");
    window.wait_for("Enter the world");
    window.quit();
    let read = |path| String::from_utf8_lossy(&std::fs::read(home.path().join(path)).unwrap()).into_owned();
    assert!(read("config/arwic/settings.toml").contains("account = \"ada\""));
    for path in ["config/arwic/settings.toml", "log", "bot.pcap"] {
        assert!(!read(path).contains("hunter"), "{path}");
    }
    assert!(!home.error(&["--new", "-a", "ada:hunter:2"], 2).contains("hunter"));
}

#[test]
fn a_map_is_played_from_a_tile_and_a_click_walks_in_the_isometric_view() {
    let home = Home::new();
    home.stdout(&["map", "new", "flat.map", "40", "40"]);
    let window = Window::play(&home, &["play", "--map", "flat.map", "--at", "20,10", "--view", "iso"]);
    assert_eq!(window.tile(), (20, 10));
    // At the first zoom, of 1.5, a tile to the east is 33 pixels right and 33 down.
    window.point_at((640 + 3 * 33, 360 + 3 * 33));
    window.input(&["click", "1"]);
    window.wait_for("Tile 23, 10");
}

mod conformance {
    use super::*;

    fn shared(path: &str) -> String {
        arwic_testkit::shared(path).display().to_string()
    }

    #[test]
    #[ignore = "needs the shared DAT files"]
    fn a_landblock_is_flown_over_with_no_socket() {
        let home = Home::new();
        home.draw_cheaply();
        let window = Window::open(&home, &["play", "--dats", &shared("dats"), "--landblock", "A9B4"]);
        let place = || window.widgets().into_iter().find(|(name, _)| name.starts_with("Landblock"));
        let start = crate::support::eventually("the place to show", place);
        window.picture("fly");
        window.input(&["keydown", "w"]);
        window.wait_until_gone(&start.0);
        window.input(&["keyup", "w"]);

        let process = format!("/proc/{}", window.program.child.id());
        let files = std::fs::read_dir(format!("{process}/fd")).unwrap();
        let sockets = ["udp", "udp6", "tcp"]
            .map(|kind| std::fs::read_to_string(format!("{process}/net/{kind}")).unwrap_or_default());
        for target in files.filter_map(|file| std::fs::read_link(file.ok()?.path()).ok()) {
            let target = target.to_string_lossy();
            let Some(inode) = target.strip_prefix("socket:[").and_then(|rest| rest.strip_suffix(']')) else {
                continue;
            };
            assert!(!sockets.concat().contains(&format!(" {inode} ")), "{target} is a network socket");
        }
    }

    #[test]
    #[ignore = "needs the shared captures"]
    fn a_replay_shows_its_objects() {
        let home = Home::new();
        let window = Window::play(
            &home,
            &["play", "--dats", &shared("dats"), "--replay", &shared("captures/enter-world.pcap")],
        );
        window.point_at((640, 300));
        window.input(&["click", "--repeat", "20", "--delay", "1", "5"]);
        window.wait_for("In view: ");
        window.picture("replay");
    }
}
