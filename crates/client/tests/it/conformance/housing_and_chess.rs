//! The scenes of ACE with a house or a chess board.

use super::scene::{Scene, has_shown};
use crate::stage::Stage;
use arwic_client::{ChessSide, ChessStage, Event};

/// The client closes a container by using it again, as the retail client does. Here ACE's answer closes it.
fn play(recording: &str, script: &str) -> Stage {
    Scene::new(recording).without("NoLongerViewingContents").answering_pings().play(script)
}

#[test]
#[ignore = "needs the shared recordings"]
fn housing() {
    let owner = play(
        "housing-a",
        "/house info | /hslist cottage | /use 0x76084001 | /house refresh => only when its crystal is used |
         /appraise 0x76084001 | /house guest add Yarran => needs a house | /house buy => 15 days old |
         /house buy 0x80000117 0x8000011A !> short of 250000 Pyreals, 1 Writ of Refuge, 1 Swamp Stone | /house buy |
         /house info | /house rent 0x80000159 | /house rent | /house guest add Yarran |
         /house storage add Yarran | /house guest list | /house guest add Yarran => already |
         /house guest add Nobody => not found | /use Storage | /put 0x80000171 | /use Wall Hook | /put 0x8000016A |
         /appraise 0x76084002 | /house hooks off | /house hooks on | /house open | /house close |
         /house guest add_allegiance => no allegiance | /house storage remove_all | /house storage add -all |
         /house boot Yarran | /house boot -all | /house guest remove Yarran | /house guest remove_all | /hr |
         /house abandon; /accept | /house abandon; /accept => needs a house",
    );
    let paid = owner.events.iter().filter_map(|event| {
        let Event::House { house } = event else { return None };
        Some(house.as_ref().map(|house| house.rent[0].paid))
    });
    assert_eq!(Vec::from_iter(paid), [None, Some(0), Some(0), Some(25_000), Some(30_000), None]);
    let for_sale = |event: &Event| matches!(event, Event::HousesForSale(it) if it.places[0] == "3.7N, 25.1W");
    assert!(owner.events.iter().any(for_sale));
    let said =
        |words| owner.events.iter().any(|it| matches!(it, Event::Chat(line) if line.text.ends_with(words)));
    assert!(said("Maintenance of 30000 Pyreals is due by 2027-01-24 12:41 UTC."));
    assert!(said("Your house is closed to the public. Guests: Yarran (with storage)."));

    let mut access = Vec::new();
    Scene::new("housing-b")
        .without("NoLongerViewingContents")
        .watched_by(|_, session| {
            let house = session.objects().iter().find_map(|it| it.weenie.house_restrictions.as_ref());
            access.extend(house.map(|it| (it.open, it.guests.get(session.player().id).copied())));
        })
        .play("/use Storage => do not have permission | /use Storage");
    access.dedup();
    let [none, guest, storage] = [None, Some(0), Some(1)].map(|right| (false, right));
    assert_eq!(access, [none, guest, storage, (true, Some(1)), storage, guest, storage, none]);
}

#[test]
#[ignore = "needs the shared recordings"]
fn recall_mansion() {
    let script =
        "/house guest add_allegiance | /house storage add_allegiance | /house guest list | /allegiance house";
    let owner = play("recall-mansion-a", script);
    assert!(has_shown(&owner, "Your house is closed to the public. Guests: your allegiance (with storage)."));
    play("recall-mansion-b", "/hom => no mansion or villa | /hoa => mansion | /house mansion_recall");
}

#[test]
#[ignore = "needs the shared recordings"]
fn chess() {
    let white = play(
        "chess-a",
        "/chess join Chess Board | /chess move e2 e5 !> cannot move to e5 | /chess move e2 e4 | /chess move e4 d5 |
         /chess stalemate on | /chess stalemate off",
    );
    let black = play(
        "chess-b",
        "/use Chess Board | /chess move e7 e5 !> not your turn | /chess move d7 d5 |
         /chess pass => does not let a turn be passed | /chess resign",
    );
    assert!(black.session.chat().any(|line| line.text.starts_with("Your opponent takes back the offer")));
    for (stage, side, result) in
        [(white, ChessSide::White, ChessStage::Won), (black, ChessSide::Black, ChessStage::Lost)]
    {
        let game = stage.session.chess().unwrap();
        assert_eq!((game.side, game.stage), (side, result));
        assert_eq!(game.fen.as_deref(), Some("rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2"));
    }
}
