//! The scenes of ACE with fellowships, titles, contracts, options and the running of an allegiance.

use super::scene::{Scene, answer, has_shown};
use crate::stage::*;
use arwic_capture::read_session;
use arwic_client::{Charter, ContractStage, Event, Fellowship, PlayerOption, Session};
use arwic_protocol::{ClientMessage, Direction, GameAction, PlayerOptions};
use arwic_testkit::shared;
use arwic_wire::Reader;

/// Adds a value to a history if it differs from the last.
fn note<T: PartialEq>(history: &mut Vec<T>, value: T) {
    if history.last() != Some(&value) {
        history.push(value);
    }
}

/// Such as "Selbert* Toren, open", where the star marks the leader.
fn roster(fellowship: &Fellowship) -> String {
    let star = |id| if id == fellowship.leader { "*" } else { "" };
    let mut names = Vec::from_iter(fellowship.members.iter().map(|it| format!("{}{}", it.name, star(it.id))));
    names.sort();
    names.join(" ") + if fellowship.open { ", open" } else { "" }
}

/// Plays one player's part, and gives each roster that the client reported, and each health that it had for Toren.
/// Each line of `news` must have been shown once.
fn band(recording: &str, script: &str, news: &[&str]) -> (Vec<String>, Vec<u32>) {
    let mut healths = Vec::new();
    let watch = |_: f32, session: &Session| {
        let members = session.social().fellowship.iter().flat_map(|fellowship| &fellowship.members);
        for toren in members.filter(|fellow| fellow.name == "Toren") {
            assert_eq!((toren.level, toren.stamina.max, toren.mana.max), (50, 200, 200));
            note(&mut healths, toren.health.current);
        }
    };
    let stage = Scene::new(recording).without("SetCharacterOption").watched_by(watch).play(script);
    let lines = Vec::from_iter(stage.session.chat().map(|line| line.text.as_str()));
    for line in news {
        assert_eq!(lines.iter().filter(|other| *other == line).count(), 1, "{recording}: {line}");
    }
    let mut rosters = Vec::new();
    for event in &stage.events {
        if let Event::FellowshipChanged { fellowship } = event {
            note(&mut rosters, fellowship.as_ref().map_or("none".into(), roster));
        }
    }
    (rosters, healths)
}

/// The client would ask for vitals as soon as it is in a fellowship. Each script turns that off first.
#[test]
#[ignore = "needs the shared recordings"]
fn fellowship() {
    let (rosters, healths) = band(
        "fellowship-a",
        "/watch_fellows off; /found Lantern Band | /recruit Toren | /watch_fellows on | /watch_fellows off |
         /open_fellowship on | /pass_lead Toren | /disband | /watch_fellows on",
        &[
            "Toren has joined the fellowship.",
            "Toren has left the fellowship.",
            "The fellowship is disbanded.",
        ],
    );
    let expected = [
        "Selbert*",
        "Selbert* Toren",
        "Selbert* Toren, open",
        "Selbert* Toren Ulola, open",
        "Selbert Toren* Ulola, open",
        "Selbert Toren* Ulola",
        "Selbert Toren*",
        // The leader has quit, and ACE has yet to name the next.
        "Selbert",
        "Selbert*",
        "none",
    ];
    assert_eq!(rosters, expected);
    assert!(healths.starts_with(&[100]) && healths.windows(2).any(|pair| pair == [20, 21]), "{healths:?}");

    let (rosters, _) = band(
        "fellowship-b",
        "/watch_fellows off; /accept | /recruit Ulola => leader | /open_fellowship on !> leader |
         /pass_lead Toren !> leader | /recruit Ulola => declined | /recruit Ulola | /open_fellowship off |
         /dismiss Ulola | /pass_lead 0x5000000A !> not in your fellowship | /leave",
        &["You have joined the fellowship Lantern Band.", "You have left the fellowship."],
    );
    assert_eq!(rosters, [&expected[1..7], &["none"]].concat());
    let (rosters, _) =
        band("fellowship-c", "/watch_fellows off; /decline | /accept", &["Ulola dismissed from fellowship"]);
    assert_eq!(rosters, [&expected[3..6], &["none"]].concat());
}

/// The options in a recording's SetCharacterOptions, as far as they can be read.
fn recorded_options(recording: &str) -> PlayerOptions {
    let messages = read_session(shared(&format!("ace/scenes/{recording}.pcap"))).unwrap();
    let mut sent = messages.iter().filter(|message| message.direction == Direction::ToServer);
    let found = sent.find_map(|message| match Reader::salvage::<ClientMessage>(&message.bytes)? {
        ClientMessage::Action { action: GameAction::SetCharacterOptions(options), .. } => Some(*options),
        _ => None,
    });
    found.unwrap()
}

/// What a line has the client send of its options.
fn sent_options(stage: &mut Stage, line: &str) -> PlayerOptions {
    stage.sent();
    stage.give(line);
    match &stage.sent()[..] {
        [GameAction::SetCharacterOptions(options)] => (**options).clone(),
        other => panic!("{line} sent {other:?}"),
    }
}

#[test]
#[ignore = "needs the shared recordings"]
fn character() {
    let mut statuses = Vec::new();
    let watch = |_: f32, session: &Session| {
        if let Some(first) = session.contracts().first() {
            note(&mut statuses, (first.id, first.stage, first.count));
        }
    };
    let script = "/show_title 5 | - | /show_title 9 !> not earned | /show_title 99999 !> not earned |
        /abandon_contract 2 | /abandon_contract 3 !> do not hold | /age | /birth | - | /ping | /afk msg Back at noon |
        /afk | /afk off | *wave* | /squelch Torric | /squelch Torric => already | /squelch Selwyn => yourself |
        /squelch Nobody => not found | /unsquelch Torric | /squelch -tell 0x50000007 | /squelch -account -reply |
        /filter -combat | /friends add Torric | /friends remove -all | -";
    let mut selwyn = Scene::new("character-a").with_dats().watched_by(watch).play(script);
    let (available, started) = (ContractStage::Available, ContractStage::InProgress);
    assert_eq!(statuses, [(1, available, 0), (1, started, 0), (1, started, 1), (1, started, 2)]);
    assert!(selwyn.events.contains(&Event::ContractRemoved { id: 2 }));
    assert_eq!(selwyn.events.iter().filter(|event| matches!(event, Event::Pong { .. })).count(), 1);
    assert!(has_shown(&selwyn, "You have played for 15s.") && has_shown(&selwyn, "Selwyn waves."));
    assert!(!has_shown(&selwyn, "Torric bows."), "ACE passed on a squelched player's pose");

    // The rest is what came back at the second login.
    assert_eq!(answer(&mut selwyn, "/squelch"), "Squelched:\nTorric's account: everything\nEveryone: combat");
    let mut titles = Vec::from_iter(selwyn.session.titles().iter().map(|title| (title.id, title.shown)));
    titles.sort_unstable();
    assert_eq!(titles, [(1, false), (5, false), (9, true)]);
    assert_eq!(Vec::from_iter(selwyn.session.contracts().iter().map(|it| (it.id, it.count))), [(1, 2)]);
    assert_eq!(selwyn.session.contracts()[0].status, "2/5 done");
    let mut changed = PlayerOption::defaults();
    changed.retain(|&(option, on)| selwyn.session.player().option(option) != on);
    assert_eq!(changed, [(PlayerOption::IgnoreTradeRequests, false), (PlayerOption::Timestamps, false)]);

    // ACE keeps only the two words and the window layout, and the client leaves the layout alone.
    let words = |options: PlayerOptions| (options.options, options.options2);
    assert_eq!(words(sent_options(&mut selwyn, "set_options default")), words(PlayerOptions::default()));
    let ours = sent_options(&mut selwyn, "set_options ignore_trade_requests on timestamps on");
    assert_eq!(ours.windows, None);
    assert_eq!(words(ours), words(recorded_options("character-a")));

    let script = "/w Selwyn, Are you there? | - | - | Hello | /rt Hello? => has you squelched | <bow>";
    let torric = Scene::new("character-b").play(script);
    assert!(has_shown(&torric, "Selwyn is away: Back at noon"));
}

/// The scene's request is the client's own, but for the bad layout.
#[test]
#[ignore = "needs the shared recordings"]
fn options_bad_layout() {
    let mut alia = Scene::new("options-bad-layout").play("");
    assert_eq!((alia.session.player().name.as_str(), alia.session.player().level()), ("Alia", 50));
    assert_eq!(Vec::from_iter(alia.session.titles().iter().map(|it| (it.id, it.shown))), [(1, true)]);
    let recorded = PlayerOptions { windows: None, ..recorded_options("options-bad-layout") };
    assert_eq!(sent_options(&mut alia, "set_options default"), recorded);
}

#[test]
#[ignore = "needs the shared recordings"]
fn allegiance() {
    let (mut charters, mut vassals) = (Vec::new(), Vec::new());
    let watch = |_: f32, session: &Session| {
        note(&mut charters, session.charter().clone());
        let allegiance = &session.social().allegiance;
        note(&mut vassals, (allegiance.vassals.len(), allegiance.members, allegiance.rank));
    };
    let monarch = Scene::new("allegiance-a").without("Use").watched_by(watch).play(
        "/all name => no allegiance | /motd => no allegiance | /accept | /accept | /all name |
         /all name set Order of the Lamp | /all name | /all motd set Meet at dusk. | /all officer add 2 Fenen |
         /all title set 2 Lamplighter | /all officer | /all title list | /all officer set 4 Fenen !> 1, 2 or 3 |
         /all officer add 1 Nobody => not found | /allegiance info Fenen | /all info Nobody => not found |
         /all chat gag Galola | /all chat ungag Galola | /all chat kick Galola, Too loud | /all boot Galola |
         /all ban add Galola | /all ban list | /all ban remove Galola | /all lock on | /all lock check |
         /all lock bypass Galola | /accept | /all officer remove Fenen | /all officer clear | /all title clear |
         /motd clear | /all name clear | /all house => no mansion",
    );
    assert!(has_shown(&monarch, "Fenen (rank 1, online)\nPatron: Edbert (rank 2, online)"));
    let (one, two) = ((1, Some(2), Some(1)), (2, Some(3), Some(2)));
    assert_eq!(vassals, [(0, None, None), one, two, one, two]);
    let was = |holds: fn(&Charter) -> bool| charters.iter().any(holds);
    assert!(was(|it| it.officers.len() == 1
        && it.officers[0].name == "Fenen"
        && it.officers[0].title == "Lamplighter"));
    assert!(was(|it| it.officer_titles == ["Speaker", "Lamplighter", "Castellan"]));
    assert!(was(|it| it.bans == ["Galola"]) && was(|it| it.locked));

    let mut motds = Vec::new();
    let watch = |_: f32, session: &Session| note(&mut motds, session.charter().motd.clone());
    Scene::new("allegiance-b").watched_by(watch).play(
        "/swear Edbert | /all name set Mine => does not allow | /motd | /motd set No => does not allow |
         /query_allegiance | /all boot Edbert => monarch",
    );
    assert_eq!(motds[1].as_deref(), Some("\"Meet at dusk.\" -- Baronet Edbert"));
    let vassal = Scene::new("allegiance-c").play(
        "/swear Edbert | /all info Fenen => does not allow | /ah => no home town | /alh | /swear Edbert => banned |
         /swear Edbert => not accepting | /swear Edbert",
    );
    assert_eq!(vassal.session.social().allegiance.name.as_deref(), Some("Order of the Lamp"));
}

#[test]
#[ignore = "needs the shared recordings"]
fn a_corpse_opens_only_with_a_permit() {
    // The scene closes the corpse by NoLongerViewingContents, where the client would use it again.
    let looter = Scene::new("die-and-corpse-b").play(
        "/use Corpse of Verwyn => right to loot | /consent on | /consent who | /consent remove Verwyn |
         /consent clear | /consent who | /use Corpse of Verwyn | /take Necklace | - | /consent who |
         /use Corpse of Verwyn | -",
    );
    assert!(looter.session.inventory().any(|item| item.name() == "Necklace"));
    assert!(looter.session.external().is_none());
}
