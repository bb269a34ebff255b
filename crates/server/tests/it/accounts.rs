//! Logins, their refusals, and an operator's orders.

use crate::world::*;

fn world(change: impl FnOnce(&mut Options)) -> World {
    World::start(meadow(""), options(change), Storage::Memory)
}

impl World {
    pub(crate) fn order(&mut self, line: &str) -> String {
        let answer = self.server.operate(self.now, line.parse().unwrap()).unwrap();
        self.wait(0.0);
        answer
    }

    fn character_error(&mut self, client: ClientId) -> Option<u32> {
        first!(self.received(client).messages(), S::CharacterError { error } => error.0)
    }
}

#[test]
fn a_first_login_makes_the_account_and_a_character_named_after_it() {
    let mut world = world(|_| {});
    let client = world.login("Zoë");
    let received = world.received(client);
    assert_eq!(received.names(), ["DddInterrogation", "WorldOffer", "CharacterList", "ServerName"]);
    let list = first!(received.messages(), S::CharacterList(list) => list).unwrap();
    assert_eq!((list.characters.len(), &*list.characters[0].name, list.slots), (1, "Zoë", 11));
    world.choose(client);
    assert_eq!(world.tile(client), START);
}

#[test]
fn a_wrong_password_boots_the_newcomer_alone() {
    let (mut world, ann) = World::with("");
    let thief = world.login_with("ANN", "guess");
    let reason =
        first!(world.received(thief).messages(), S::AccountBoot { reason } => reason.clone()).flatten();
    assert!(reason.unwrap().contains("password"));
    assert_eq!((&world[thief].closed, world[thief].accepted), (&Some(Refusal::WrongPassword), false));
    assert_eq!(world[ann].closed, None);
}

#[test]
fn an_account_in_use_loses_both_connections_and_the_next_try_succeeds() {
    let (mut world, first) = World::with("");
    let second = world.login("Ann");
    assert_eq!([world.character_error(first), world.character_error(second)], [Some(1); 2]);
    assert_eq!(world.server.stats().connections, 0);
    let third = world.enter("ann");
    assert_eq!(world[third].id, world[first].id);
}

#[test]
fn two_first_logins_at_once_make_one_account_with_the_first_password() {
    let mut world = world(|_| {});
    let [first, second] = ["one", "two"].map(|password| world.begin_login(Gateway::Ac, "bob", password));
    world.wait(0.0);
    assert_eq!((world[first].accepted, &world[second].closed), (true, &Some(Refusal::WrongPassword)));
}

#[test]
fn malformed_accounts_get_error_9() {
    let mut world = world(|_| {});
    let (name, password) = ("a".repeat(51), "p".repeat(257));
    for (account, password) in
        [("", "x"), ("bob", ""), (&*name, "x"), ("bob", &*password), ("a\u{1b}[2Jb", "x")]
    {
        let client = world.login_with(account, password);
        assert_eq!(world.character_error(client), Some(9), "{account:?}");
    }
    let longest = world.login_with(&name[1..], &password[1..]);
    assert!(world[longest].accepted);
}

#[test]
fn a_full_server_refuses_until_somebody_goes() {
    let mut world = world(|options| options.max_players = 2);
    let (ann, _, cyd) = (world.enter("ann"), world.step_client("bob"), world.login("cyd"));
    assert_eq!((world.character_error(cyd), &world[cyd].closed), (Some(0x15), &Some(Refusal::Full)));
    world.leave(ann);
    let cyd = world.login("cyd");
    assert!(world[cyd].accepted);
}

#[test]
fn a_ban_ends_the_session_says_why_and_runs_out() {
    let (mut world, ann) = World::with("");
    world.order("ban Ann 60 for shouting");
    assert!(world.received(ann).has("AccountBanned") && world.server.stats().players == 0);
    world.wait(20.0);
    let again = world.login("ann");
    let told = first!(world.received(again).messages(), S::AccountBanned { seconds_left, reason } => (*seconds_left, reason.clone()));
    assert_eq!(told, Some((40, Some(" - for shouting".into()))));
    world.wait(41.0);
    let back = world.login("ann");
    assert!(world[back].accepted);
    world.order("ban ann 1000");
    world.order("unban ann");
    let pardoned = world.login("ann");
    assert!(world[pardoned].accepted);
    assert!(world.server.operate(world.now, "ban nobody 5".parse().unwrap()).is_err());
}

#[test]
fn a_closed_world_keeps_its_players_and_admits_game_masters_alone() {
    let mut world = world(|_| {});
    let (playing, choosing) = (world.enter("bob"), world.login("cyd"));
    world.order("close");
    let (late, step_client, master) = (world.login("dee"), world.step_client("eve"), world.enter("ann"));
    // As on ACE, this refusal comes after the handshake.
    assert_eq!((world[late].accepted, world.character_error(late)), (true, Some(0x15)));
    assert_eq!(world[step_client].closed, Some(Refusal::Closed));
    assert_eq!(world.choose(choosing).names(), ["CharacterError"]);
    assert_eq!((&world[playing].closed, &world[master].closed), (&None, &None));
    assert_eq!(world.order("who"), "2 in the world\nann (ann) at 10,10\nbob (bob) at 10,10");
    world.order("open");
    assert!(world.choose(choosing).has("PlayerCreate"));
}

#[test]
fn new_accounts_can_be_stopped() {
    let (mut world, ann) = World::with("");
    world.leave(ann);
    world.order("new-accounts off");
    let (known, unknown) = (world.login("ann"), world.login("bob"));
    assert_eq!((world.character_error(known), world.character_error(unknown)), (None, Some(0x0A)));
}

#[test]
fn only_game_masters_teleport() {
    let mut world = world(|options| options.owner = Some(("Owner".into(), "made-for-this-run".into())));
    let bob = world.enter("bob");
    world.say(bob, "@tp 20 20").assert_says("Only a game master");
    assert_eq!(world.tile(bob), START);
    world.order("game-master bob on");
    world.teleport(bob, 20, 20);
    world.order("game-master bob off");
    world.say(bob, "/tp 5 5").assert_says("Only a game master");

    let (stranger, owner) = (world.login("owner"), world.login_with("owner", "made-for-this-run"));
    assert_eq!(world[stranger].closed, Some(Refusal::WrongPassword));
    world.choose(owner);
    world.teleport(owner, 5, 6);
    assert_eq!(world.tile(owner), Point::new(5, 6));
}

#[test]
fn an_announcement_and_a_shutdown_reach_both_gateways() {
    let (mut world, ann) = World::with("");
    let bob = world.step_client("bob");
    world.order("announce back at five");
    world.received(ann).assert_says("back at five");
    assert!(
        matches!(world[bob].steps.last(), Some(StepEvent::Chat { text, .. }) if &**text == "back at five")
    );
    world.server.shutdown(world.now).unwrap();
    let late = world.login("cyd");
    assert_eq!([world.character_error(ann), world.character_error(late)], [Some(4); 2]);
    assert_eq!(world[bob].closed, Some(Refusal::ShuttingDown));
}

#[test]
fn an_accent_typed_apart_from_its_letter_names_the_same_account() {
    let mut world = world(|options| options.game_masters = vec!["Zoe\u{308}".into()]);
    let first = world.step_client("zoe\u{308}");
    world.leave(first);
    let (zoe, bob) = (world.enter("Zoë"), world.enter("bob"));
    world.say(zoe, "@tp 3 4");
    assert_eq!(world.tile(zoe), Point::new(3, 4));
    world.order("announce cafe\u{301}");
    world.received(bob).assert_says("café");
    world.order("ban zoe\u{308} 10");
    assert!(world.received(zoe).has("AccountBanned"));
}
