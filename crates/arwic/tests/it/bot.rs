//! `arwic bot`, driven as a script drives it.

use crate::support::{Home, PASSWORD, Running, error_line, eventually};
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

const MAP: &str =
    "arwic-map 1\nsize 5 2\nstart 0 0\n[legend]\ng grass\n[objects]\nchest 2 1\n[terrain]\nggggg\nggggg\n";

fn serve(home: &Home) -> (Running, String) {
    std::fs::write(home.path().join("small.map"), MAP).unwrap();
    home.serve(&["small.map", "--cheap-hashing", "--console"])
}

fn feed(command: &mut Command, input: &[u8]) -> Output {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// One field of each such event, from a run that must have succeeded.
fn fields(output: &Output, event: &str, field: &str) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let events =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
    events.filter(|it| it["event"] == event).map(|it| it[field].clone()).collect()
}

fn assert_nothing_holds_the_password(folder: &Path) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            assert_nothing_holds_the_password(&path);
        } else {
            assert!(
                !String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains(PASSWORD),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn a_script_runs_in_order_over_a_bad_network_and_then_the_bot_leaves() {
    let home = Home::new();
    let (_server, address) = serve(&home);
    let mut listener = home.bot(&address, "bob");
    let script = b"\xEF\xBB\xBFuse Chest\r\n\r\ntake Coin 20\r\ntake Coin 31\r\nclose\r\ninventory\r\nsay Zo\xEB was here";
    let output = feed(
        &mut home.arwic(&[
            "bot",
            &address,
            "--account",
            "ann",
            "--loss",
            "0.1",
            "--delay",
            "20",
            "--seed",
            "3",
        ]),
        script,
    );
    assert_eq!(
        fields(&output, "state", "state")[..4],
        ["handshaking", "character_select", "entering_world", "in_world"]
    );
    assert_eq!(fields(&output, "state", "state").pop().unwrap(), "disconnected");
    assert_eq!(fields(&output, "failed", "command"), ["take Coin 31"]);
    assert_eq!(fields(&output, "container_opened", "id"), fields(&output, "container_closed", "id"));
    let carried = &fields(&output, "inventory", "items")[0];
    assert!(carried.as_array().unwrap().iter().any(|item| item["name"] == "Coin" && item["stack"] == 20));
    listener.wait_for_json(|event| event["text"] == "Zoë was here" && event["from"] == "ann");
    listener.wait_for_json(|event| event["event"] == "removed");
}

#[test]
fn characters_are_made_chosen_and_missed() {
    let home = Home::new();
    let (_server, address) = serve(&home);
    let bot = |flags: &[&str], input: &[u8]| {
        feed(home.arwic(&["bot", &address, "--account", "ann"]).args(flags), input)
    };
    assert_eq!(fields(&bot(&["--create", "Mary Rose"], b"status"), "status", "name"), ["Mary Rose"]);
    assert_eq!(fields(&bot(&["--character", "mary rose"], b"status"), "status", "name"), ["Mary Rose"]);
    let listed = fields(&bot(&["--list"], b"delete Mary Rose\ncharacters"), "characters", "characters");
    assert!(listed[0].as_array().unwrap().iter().all(|it| it["deleted"] == (it["name"] == "Mary Rose")));
    assert!(error_line(&bot(&["--character", "Eve"], b""), 1).contains("no character \"Eve\""));
}

#[test]
fn plugins_run_apart_and_the_password_is_in_no_log_recording_or_store() {
    let home = Home::new();
    let (_server, address) = serve(&home);
    let echo = "arwic.store.set('me', arwic.status())\narwic.on('spawned', function(object) arwic.say(object.name) end)";
    std::fs::write(home.path().join("echo.luau"), echo).unwrap();
    std::fs::write(home.path().join("bad.luau"), "\nerror('\\27[2Jboom')").unwrap();
    let mut bot = home.arwic(&["bot", &address, "--account", "ann", "--record", "ann.pcap"]);
    let output = feed(
        bot.args(["--plugin", "bad.luau", "--plugin", "echo.luau"]).env("ARWIC_LOG", "trace"),
        b"where Chest",
    );
    assert!(fields(&output, "chat", "text").contains(&json!("Chest")));
    assert!(String::from_utf8_lossy(&output.stderr).contains("bad.luau:2: \\u{1b}[2Jboom"));
    assert!(home.stdout(&["capture", "ann.pcap"]).contains("Talk"));
    assert_eq!(std::fs::read_dir(home.path().join("data/arwic/plugins")).unwrap().count(), 1);

    let refused = home
        .arwic(&[
            "bot",
            &address,
            "--account",
            "ann",
            "--password",
            &format!("{PASSWORD}!"),
            "--record",
            "no.pcap",
        ])
        .env("ARWIC_LOG", "trace")
        .output()
        .unwrap();
    error_line(&refused, 3);
    let printed =
        [output, refused, home.run(&["bot", "--help"])].map(|it| [it.stdout, it.stderr].concat()).concat();
    assert!(!printed.contains(&0x1B));
    std::fs::write(home.path().join("printed"), printed).unwrap();
    assert_nothing_holds_the_password(home.path());
}

#[test]
fn a_closed_pipe_or_a_signal_logs_a_staying_bot_off_quietly() {
    let home = Home::new();
    let (_server, address) = serve(&home);
    let mut bob = home.bot(&address, "bob");
    let mut ann = home.arwic(&["bot", &address, "--account", "ann", "--stay"]);
    let mut ann = ann.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    bob.wait_for_json(|event| event["name"] == "ann");
    drop(ann.stdout.take());
    bob.send("say anyone?");
    let output = ann.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    bob.wait_for_json(|event| event["event"] == "removed");

    bob.send("wait 1000");
    bob.signal("INT");
    assert!(eventually("the exit", || bob.child.try_wait().unwrap()).success());
    bob.wait_for_json(|event| event["state"] == "disconnected");
}

#[test]
fn a_servers_text_cannot_steer_the_terminal() {
    let home = Home::new();
    let (mut server, address) = serve(&home);
    let mut ann = home.bot(&address, "ann");
    server.send("ban ann 600 \u{1b}[2J\u{9d}0;rude\u{7f}");
    let last = ann.wait_for(|line| line.contains("rude"));
    let output = home.run(&["bot", &address, "--account", "ann"]);
    assert!(error_line(&output, 3).contains("rude"));
    let printed = String::from_utf8([last.into_bytes(), output.stdout, output.stderr].concat()).unwrap();
    assert!(
        printed.contains("[2J") && printed.chars().all(|it| it == '\n' || !it.is_control()),
        "{printed:?}"
    );
}

#[test]
fn what_is_missing_is_named_before_any_login() {
    let (home, bot) = (Home::new(), ["bot", "127.0.0.1:1", "--account", "ann"]);
    assert!(home.error(&[&bot[..], &["--plugin", "none.luau"]].concat(), 1).contains("none.luau"));
    assert!(home.error(&[&bot[..], &["--dats", "nowhere"]].concat(), 1).contains("nowhere"));
    assert!(home.error(&bot[..2], 2).contains("--account"));
}

#[test]
fn an_overlong_line_is_cut_and_its_tail_is_no_command() {
    let home = Home::new();
    let (_server, address) = serve(&home);
    let script = format!("wait 0{}{}\nstatus\n", " ".repeat((128 << 10) - 6), "status".repeat(50_000));
    let output = feed(&mut home.arwic(&["bot", &address, "--account", "ann"]), script.as_bytes());
    assert!(fields(&output, "failed", "reason").is_empty());
    assert_eq!(fields(&output, "status", "name"), ["ann"]);
}
