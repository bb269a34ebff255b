//! ACE's barber, which refuses in silence.

use super::scene::Scene;
use arwic_client::Failure;

#[test]
#[ignore = "needs the shared recordings"]
fn a_bad_choice_is_not_sent_and_a_good_one_is_the_face_that_ace_told() {
    let mut was_open = false;
    // The scene's second request followed a refusal, which ends a visit. Ours was never refused.
    let mut stage = Scene::new("barber")
        .with_dats()
        .watched_by(|_, session| was_open |= session.barber().is_some_and(|offer| offer.is_ok()))
        .play("/barber skin=2 !> The skin is from 0 to 1. | - | /barber");
    assert!(was_open && stage.session.barber().is_none());

    let late = stage.command(arwic_client::Command::FinishBarber { looks: Box::default(), switch: None });
    assert_eq!(stage.outcome(late), Some(Err(Failure::Invalid("No barber is waiting for you.".into()))));
    assert_eq!(stage.sent(), []);
}
