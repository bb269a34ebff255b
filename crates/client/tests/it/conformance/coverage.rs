//! The manual's counts are those of ACE's source, and no scene is without a test.

use crate::coverage::rows;
use arwic_testkit::{shared, sources_in};

#[test]
#[ignore = "needs the shared material"]
fn the_manual_counts_aces_actions_and_events_as_its_source_does() {
    let survey = std::fs::read_to_string(shared("facts/coverage.md")).unwrap();
    // The survey misses one event: ACE does send AllegianceLogin, in `Player_Allegiance.cs`.
    for (ours, theirs, missed) in
        [("Game actions", "Game actions handled", 0), ("Game events", "Game events sent", 1)]
    {
        let row = format!("| {theirs} | {} |", rows(ours)[0][0].parse::<u32>().unwrap() - missed);
        assert!(survey.contains(&row), "{row}");
    }
}

#[test]
#[ignore = "needs the shared recordings"]
fn every_recording_of_a_scene_is_named_by_a_test() {
    let tests = sources_in("crates/client/tests/it/conformance");
    let files = std::fs::read_dir(shared("ace/scenes")).unwrap().map(|entry| entry.unwrap().file_name());
    let recordings =
        Vec::from_iter(files.filter_map(|name| Some(name.to_str()?.strip_suffix(".pcap")?.to_owned())));
    assert!(!recordings.is_empty());
    let untested = Vec::from_iter(recordings.iter().filter(|name| !tests.contains(&format!("\"{name}\""))));
    assert_eq!(untested, [""; 0]);
}
