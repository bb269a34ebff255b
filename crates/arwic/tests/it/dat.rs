//! `arwic dat`.

use crate::support::Home;
use arwic_dat::{ArchiveWriter, LandBlock, Region, Role, Wave};
use arwic_wire::{DataId, LandblockId};
use serde_json::json;

/// The demo's files, with a Region and one sloping landblock, under names in mixed case.
pub(crate) fn with_dats() -> Home {
    let (home, [demo, language]) = (Home::new(), arwic_demo::archives());
    let demo = arwic_dat::Archive::from_bytes("demo", demo).unwrap();
    let mut portal = ArchiveWriter::new(Role::Portal).with_iteration(9);
    for entry in demo.entries().unwrap().iter().filter(|entry| entry.id.kind() != 0xFF) {
        portal.insert_bytes(entry.id, demo.entry_bytes(entry).unwrap().into_owned());
    }
    portal.insert(Region::ID, &Region::default());
    portal.insert(DataId(0x0A00_0001), &Wave::pcm16(1, 11_025, [1, -2]));
    portal.insert_bytes(DataId(0x1400_0000), b"the keys".into());
    write(&home, "Client_Portal.DAT", portal.finish());
    write(&home, "client_local_english.dat", language);
    write(&home, "CLIENT_CELL_1.DAT", cell_file().finish());
    home
}

fn cell_file() -> ArchiveWriter {
    let mut cell = ArchiveWriter::new(Role::Cell);
    let heights = std::array::from_fn(|x| [6 * x as u8; 9]);
    cell.insert(LandBlock::id(LandblockId(0x0102)), &LandBlock { heights, ..LandBlock::default() });
    cell
}

fn write(home: &Home, name: &str, bytes: Vec<u8>) {
    std::fs::write(home.path().join(name), bytes).unwrap();
}

#[test]
fn check_counts_records_and_fails_on_a_damaged_one() {
    let home = with_dats();
    let portal = &home.json(&["dat", "check", ".", "--json"])["Client_Portal.DAT"];
    assert_eq!([&portal["iteration"], &portal["failed"], &portal["unsupported"]], [9, 0, 1]);
    assert!(home.stdout(&["dat", "check", "."]).contains("iteration 9 (the retail game ended at 2072)"));

    let mut cell = cell_file();
    cell.insert_bytes(DataId(0x0103_FFFF), vec![0; 100]);
    write(&home, "CLIENT_CELL_1.DAT", cell.finish());
    let error = home.error(&["dat", "check", "."], 1);
    assert!(
        error.contains("CLIENT_CELL_1.DAT: 1 of 3 records failed") && error.contains("0x0103FFFF"),
        "{error}"
    );

    write(&home, "CLIENT_CELL_1.DAT", Vec::new());
    let output = home.run(&["dat", "check", ".", "--json"]);
    assert!(crate::support::error_line(&output, 1).contains("no DAT header"));
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("Client_Portal.DAT"),
        "the other files are still checked"
    );
}

#[test]
fn records_are_listed_shown_and_extracted() {
    let (home, file) = (with_dats(), "Client_Portal.DAT");
    assert_eq!(
        home.stdout(&["dat", "list", file, "--type", "keymap"]).split_whitespace().collect::<Vec<_>>(),
        ["0x14000000", "KeyMap", "8", "bytes"]
    );
    assert_eq!(
        home.json(&["dat", "show", file, "e00000e", "--json"])["fields"]["spells"]["1"]["name"],
        "Heal Self"
    );
    assert!(home.stdout(&["dat", "show", "client_local_english.dat", "0x21000008"]).contains("0x10000063"));
    assert_eq!(home.json(&["dat", "list", file, "--type", "wave", "--json"])[0]["id"], "0x0A000001");
    home.stdout(&["dat", "extract", file, "14000000", "--out", "keys"]);
    assert_eq!(std::fs::read(home.path().join("keys")).unwrap(), b"the keys");
    home.stdout(&["dat", "extract", file, "0A000001", "--out", "sound.WAV"]);
    let sound = std::fs::read(home.path().join("sound.WAV")).unwrap();
    assert!(sound.starts_with(b"RIFF\x28\0\0\0WAVEfmt ") && sound.ends_with(b"data\x04\0\0\0\x01\0\xFE\xFF"));
    let icon = arwic_demo::pack().kinds().get("apple").unwrap().icon.unwrap();
    home.stdout(&["dat", "extract", file, &icon.to_string(), "--out", "apple.PNG"]);
    assert!(
        *image::open(home.path().join("apple.PNG")).unwrap().into_rgba8()
            == arwic_demo::pack().dats().image(icon).unwrap().rgba
    );
}

#[test]
fn heights_and_layouts_are_answered() {
    let home = with_dats();
    for landblock in ["0102", "0x0102FFFF"] {
        assert_eq!(home.json(&["dat", "height", ".", landblock, "30", "192", "--json"]), json!({"z": 15.0}));
    }
    let layout = home.json(&["dat", "layout", ".", "21000008", "--out", "strip.png", "--json"]);
    assert_eq!(layout["elements"].as_array().unwrap().len(), 12);
    let picture = image::open(home.path().join("strip.png")).unwrap().into_rgba8();
    assert_eq!((picture.get_pixel(400, 100)[3], picture.get_pixel(400, 550)[3]), (0, 255));
}

#[test]
fn each_mistake_gets_one_line_and_harms_nothing() {
    let (home, file) = (with_dats(), "Client_Portal.DAT");
    std::fs::create_dir(home.path().join("empty")).unwrap();
    for (args, words) in [
        (&["check", "nowhere"][..], "cannot read the DAT folder nowhere"),
        (&["check", "empty"], "has no client_portal.dat"),
        (&["list", "empty"], "not a file"),
        (&["list", file, "--type", "Model"], "GfxObj"),
        (&["show", file, "0x02FFFFFF"], "has no record 0x02FFFFFF"),
        (&["extract", file, "0A000001", "--out", "sound.png"], "no image"),
        (&["extract", file, "14000000", "--out", "keys.wav"], "is a KeyMap and no Wave"),
        (&["extract", file, "0A000001", "--out", file], "will not be replaced"),
        (&["height", ".", "0102", "-1", "0"], "from 0 to 192"),
        (&["height", ".", "0102", "NaN", "0"], "from 0 to 192"),
        (&["height", ".", "0909", "1", "1"], "CLIENT_CELL_1.DAT has no landblock 0x0909"),
        (&["layout", ".", "21000099"], "has no record 0x21000099"),
    ] {
        let error = home.error(&[&["dat"], args].concat(), 1);
        assert!(error.contains(words), "{error}");
    }
    home.stdout(&["dat", "check", "."]);
}

#[test]
fn render_names_a_damaged_landblock_and_a_missing_capture() {
    let (home, mut cell) = (with_dats(), cell_file());
    cell.insert_bytes(DataId(0x0103_FFFF), vec![0; 100]);
    write(&home, "CLIENT_CELL_1.DAT", cell.finish());
    let error = home.error(&["render", "--dats", ".", "--landblock", "0103", "--out", "a.png"], 1);
    assert!(error.contains("0x0103FFFF is damaged"), "{error}");
    for command in [&["render", "--out", "a.png"][..], &["play"]] {
        let error = home.error(&[command, &["--dats", ".", "--landblock", "0909"]].concat(), 1);
        assert!(error.contains("CLIENT_CELL_1.DAT has no landblock 0x0909"), "{error}");
    }
    let error = home.error(&["render", "--dats", ".", "--replay", "gone.pcap", "--out", "a.png"], 1);
    assert!(error.contains("cannot replay gone.pcap"), "{error}");
}

mod conformance {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn the_samples_check_clean_and_the_strip_inherits_its_scrollbar() {
        let (home, dir) = (Home::new(), arwic_testkit::shared("dats").canonicalize().unwrap());
        let (dir, expected) = (dir.to_str().unwrap(), arwic_testkit::shared_json("dats/expected.json"));
        let report = home.json(&["dat", "check", dir, "--json"]);
        for (name, file) in expected["dats"].as_object().unwrap() {
            let found =
                ["file_count", "iteration", "failed", "unsupported"].map(|key| report[name][key].clone());
            assert_eq!(json!(found), json!([file["file_count"], file["iteration"], 0, 0]), "{name}");
        }
        let layout = home.json(&["dat", "layout", dir, "0x21000008", "--json"]);
        let bounds = |id| {
            &layout["elements"].as_array().unwrap().iter().find(|element| element["id"] == id).unwrap()["xywh"]
        };
        assert_eq!(
            (bounds("0x1000006B"), bounds("0x10007005")),
            (&json!([8, 81, 784, 16]), &json!([4, 0, 32, 16]))
        );
        assert_eq!(home.json(&["dat", "height", dir, "a8b3", "84.25", "87.5", "--json"])["z"], 99.9583);
    }
}
