//! `arwic swarm` and `arwic fleet`.

use crate::support::{Home, PASSWORD, Running, error_line};

#[test]
fn a_mixed_swarm_enters_acts_and_reports() {
    let home = Home::new();
    let (_server, address) = home.serve(&["--cheap-hashing"]);
    let mut witness = home.bot(&address, "witness");
    let mix = "idle,wander,crowd,chat,loot";
    let report =
        home.json(&["swarm", &address, "--count", "10", "--seconds", "4", "--behaviour", mix, "--json"]);
    assert_eq!([&report["in_world"], &report["failed"], &report["dropped"]], [10, 0, 0], "{report}");
    assert_eq!(report["login_ms"]["count"], 10);
    assert!(
        report["action_ms"]["p99"].as_f64() > Some(0.0) && report["cpu_seconds"].as_f64() > Some(0.0),
        "{report}"
    );
    let line = witness.wait_for_json(|event| event["event"] == "chat" && event["from"].is_string());
    assert!(line["from"].as_str().unwrap().bytes().all(|letter| letter.is_ascii_alphabetic()), "{line}");
}

#[test]
fn a_full_server_is_counted_and_explained_and_an_offset_makes_other_accounts() {
    let home = Home::new();
    let (_server, address) = home.serve(&["--cheap-hashing", "--max-players", "3"]);
    let mut first = home.bot(&address, "swarmbbb");
    let report = home.json(&["swarm", &address, "--count", "4", "--offset", "1", "--seconds", "0", "--json"]);
    assert_eq!([&report["in_world"], &report["failed"]], [2, 2], "{report}");
    assert!(report["hint"].as_str().unwrap().contains("128"));
    assert_eq!(first.finish(), Some(0));
}

#[test]
fn a_fleet_logs_in_comes_back_after_losing_an_account_and_logs_off_on_sigterm() {
    let home = Home::new();
    let (_server, address) = home.serve(&["--cheap-hashing"]);
    let mut witness = home.bot(&address, "witness");
    let accounts = "[[account]]\nname = 'ann'\ncommands = ['say reporting']\n\
        [[account]]\nname = 'bob'\npassword_file = 'bob.txt'\nplugins = ['greet.luau']\n";
    std::fs::write(
        home.path().join("fleet.toml"),
        format!("server = '{address}'\nstagger = 0.2\n{accounts}"),
    )
    .unwrap();
    std::fs::write(home.path().join("bob.txt"), "another\n").unwrap();
    let plugin =
        r#"arwic.on("spawned", function(o) if o.name == "witness" then arwic.say("greetings") end end)"#;
    std::fs::write(home.path().join("greet.luau"), plugin).unwrap();
    let mut fleet = Running::start(&mut home.arwic(&["fleet", "fleet.toml"]));
    let mut unheard = vec!["reporting", "greetings"];
    witness.wait_for_json(|event| {
        unheard.retain(|text| event["text"] != *text);
        unheard.is_empty()
    });

    home.run(&["bot", &address, "--account", "ann"]);
    fleet.wait_for_json(|event| event["account"] == "ann" && event["event"] == "reconnecting");
    witness.wait_for_json(|event| event["text"] == "reporting");

    fleet.signal("TERM");
    assert_eq!(fleet.finish(), Some(0));
    assert_eq!(fleet.seen.iter().filter(|line| line.contains("\"disconnected\"")).count(), 2);
    assert!(!fleet.seen.concat().contains(PASSWORD));
}

#[test]
fn a_fleet_staggers_its_logins_and_gives_up_on_a_wrong_password() {
    let home = Home::new();
    let (_server, address) = home.serve(&["--cheap-hashing"]);
    for account in ["ann", "bob"] {
        home.stdout(&["bot", &address, "--account", account]);
    }
    let accounts = "[[account]]\nname = 'ann'\n[[account]]\nname = 'bob'\n";
    std::fs::write(home.path().join("fleet.toml"), format!("server = '{address}'\nstagger = 2\n{accounts}"))
        .unwrap();
    let started = std::time::Instant::now();
    let output =
        home.arwic(&["fleet", "fleet.toml", "--quiet"]).env("ARWIC_PASSWORD", "wrong").output().unwrap();
    assert!(started.elapsed().as_secs() >= 2 && error_line(&output, 3).contains("password"));
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches(r#""event":"gave_up""#).count(), 2);
}
