//! Messages in which one part cannot be read.

use crate::stage::*;
use arwic_client::{Options, PlayerOption};
use arwic_protocol::{
    Appraisal, CharacterOption, Content, ContentKind, GameAction, GameEvent, ObjectFlags, PlayerDescription,
    PropertyInt, PropertyString, ServerMessage, Vendor, VendorItem, WindowSettings, Wire,
};
use arwic_wire::ObjectId;

fn bytes_of(event: GameEvent) -> Vec<u8> {
    ServerMessage::Event { player: ME, sequence: 0, event }.to_bytes()
}

fn notices(stage: &Stage) -> usize {
    stage.session.chat().filter(|line| line.text.contains("could not be read")).count()
}

/// A description as ACE sends it, with `layout` unchecked before the inventory.
fn description_with(layout: &[u8]) -> Vec<u8> {
    let mut description = PlayerDescription {
        ints: [(PropertyInt::LEVEL, 7)].into_iter().collect(),
        strings: [(PropertyString::NAME, "Ada".to_owned())].into_iter().collect(),
        inventory: vec![Content { id: APPLES, kind: ContentKind::ITEM }],
        ..PlayerDescription::default()
    };
    description.options.set(CharacterOption::APPEAR_OFFLINE, true);
    description.options.first_spell_bar = vec![27];
    description.options.windows = Some(WindowSettings::default());
    let mut bytes = bytes_of(GameEvent::PlayerDescription(description.into()));
    let (layout_size, lists_size) = (8, 16);
    let end = bytes.len() - lists_size;
    bytes.splice(end - layout_size..end, layout.iter().copied());
    bytes
}

#[test]
fn a_character_outlives_a_window_layout_in_any_form() {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let layouts = [
        vec![0xFF; 3],
        vec![0xFF; 300],
        words(&[2, 0, 0, 0x1122_3344]),
        // These two start as an empty layout, and go on like an inventory and equipment.
        words(&[2, 0, 1, SWORD.0, 0, 0]),
        words(&[2, 0, 0, 1, SWORD.0, 1, 0]),
    ];
    for layout in layouts {
        let mut stage = Stage::new(Options::new("ada"));
        stage.hear_bytes(&description_with(&layout));
        stage.hear(ServerMessage::PlayerCreate { id: ME });
        stage.create(standing(ME, "Ada", ObjectFlags::PLAYER, at(1.0, 1.0)));
        stage.create(item(APPLES, "Apple", ME));
        let player = stage.session.player();
        assert_eq!((player.name.as_str(), player.level(), player.spell_bar()), ("Ada", 7, &[27][..]));
        assert!(player.option(PlayerOption::AppearOffline) && stage.session.is_inventory_complete());
        assert_eq!(Vec::from_iter(stage.session.inventory().map(|it| it.id)), [APPLES]);
        assert_eq!((notices(&stage), stage.session.message_counts().undecoded), (1, 1));

        // Only the one option is written back, so the server keeps the layout.
        let mut stage = stage.forget();
        stage.give("option appear_offline off");
        let only = GameAction::SetCharacterOption { option: CharacterOption::APPEAR_OFFLINE, value: false };
        assert_eq!(stage.sent(), [only]);
    }
}

#[test]
fn a_description_that_is_cut_before_its_skills_end_is_not_used() {
    let mut stage = Stage::new(Options::new("ada"));
    stage.hear_bytes(&description_with(&[])[..40]);
    assert!(!stage.session.player().is_described() && notices(&stage) == 0);
}

#[test]
fn a_shop_keeps_the_wares_before_a_bad_one() {
    let mut stage = Stage::entered(ME, at(5.0, 5.0));
    let id = ObjectId(0x7000_0001);
    stage.create(standing(id, "Grocer", ObjectFlags::VENDOR, at(6.0, 5.0)));
    let ware = |id| VendorItem { id, amount: 1, ..VendorItem::default() };
    let vendor = Vendor { id, items: vec![ware(SWORD), ware(GEM)], ..Vendor::default() };
    let bytes = bytes_of(GameEvent::Vendor(vendor.into()));
    stage.hear_bytes(&bytes[..bytes.len() - 12]);
    assert_eq!(Vec::from_iter(stage.session.vendor().unwrap().wares.iter().map(|ware| ware.id)), [SWORD]);
    assert_eq!(notices(&stage), 1);
}

#[test]
fn an_appraisal_with_a_bad_end_still_answers_its_command() {
    let mut stage = Stage::by_the_chest();
    let command = stage.give("appraise Apple");
    let appraisal = Appraisal {
        id: APPLES,
        success: true,
        ints: [(PropertyInt::VALUE, 5)].into_iter().collect(),
        spells: Some(vec![1, 2]),
        ..Appraisal::default()
    };
    let bytes = bytes_of(GameEvent::Appraisal(appraisal.into()));
    stage.hear_bytes(&bytes[..bytes.len() - 10]);
    assert_eq!((stage.outcome(command), notices(&stage)), (Some(Ok(())), 1));
}

mod conformance {
    use super::*;
    use arwic_protocol::Direction;

    /// The recording enters the world twice, and saves the layout in between.
    #[test]
    #[ignore = "needs the shared recordings of ACE"]
    fn alia_is_the_same_with_and_without_her_bad_layout() {
        let recording = arwic_testkit::shared("ace/scenes/options-bad-layout.pcap");
        let mut stage = Stage::new(Options { replay: true, ..Options::new("alia") });
        let mut visits = Vec::new();
        let look = |stage: &Stage| {
            let session = &stage.session;
            let mut items =
                Vec::from_iter(session.inventory().map(|it| (it.id, it.container(), it.worn_at())));
            items.sort_by_key(|item| item.0);
            let stats = Vec::from_iter(session.stats().map(|stat| session.stat(stat)));
            (session.player().name.clone(), session.player().level(), session.vitals(), stats, items)
        };
        for message in arwic_capture::read_session(recording).unwrap() {
            if message.direction == Direction::ToClient {
                if ServerMessage::from_bytes(&message.bytes) == Ok(ServerMessage::CharacterLogOff) {
                    visits.push(look(&stage));
                }
                stage.hear_bytes(&message.bytes);
            }
        }
        visits.push(look(&stage));
        assert_eq!(visits[0], visits[1]);
        assert_eq!((visits[1].0.as_str(), visits[1].1, notices(&stage)), ("Alia", 50, 1));
    }
}
