//! Friends, fellowships and allegiances.

use crate::world::*;

fn answer(world: &mut World, client: ClientId, accepted: bool) {
    let asked = first!(world.received(client).events().rev(), E::ConfirmationRequest { kind, context, .. } => (*kind, *context));
    let (kind, context) = asked.expect("a question");
    world.send(client, A::ConfirmationResponse { kind, context, accepted });
    world.wait(0.0);
}

#[test]
fn a_friend_is_seen_to_come_go_and_hide() {
    let (mut world, ann) = World::with("");
    let bob = world.enter("bob");
    let add = |name: &str| A::AddFriend { name: name.into() };
    assert_eq!(world.send_action(ann, add("BOB")).names(), ["FriendsUpdate", "SystemChat"]);
    for name in ["bob", "ann", "nobody"] {
        assert_eq!(world.send_action(ann, add(name)).names(), ["SystemChat"]);
    }
    let online = |world: &mut World| first!(world.received(ann).events(), E::FriendsUpdate { friends, .. } => friends[0].online);
    world.leave(bob);
    assert_eq!(online(&mut world), Some(false));
    let bob = world.enter("bob");
    assert_eq!(online(&mut world), Some(true));
    world.set_option(bob, CharacterOption::APPEAR_OFFLINE, true);
    assert_eq!(online(&mut world), Some(false));
    world.leave(bob);
    let bob = world.enter("bob");
    assert_eq!(online(&mut world), None);
    assert!(world.send_action(ann, A::RemoveFriend { id: world[bob].id }).has("FriendsUpdate"));
    world.set_option(bob, CharacterOption::APPEAR_OFFLINE, false);
    assert_eq!(online(&mut world), None);
}

fn willing(world: &mut World, account: &str) -> ClientId {
    let client = world.enter(account);
    world.set_option(client, CharacterOption::IGNORE_FELLOWSHIP_REQUESTS, false);
    world.set_option(client, CharacterOption::AUTOMATICALLY_ACCEPT_FELLOWSHIP_REQUESTS, true);
    client
}

fn founded(objects: &str) -> (World, ClientId) {
    let (mut world, ann) = World::with(objects);
    let received =
        world.send_action(ann, A::FellowshipCreate { name: "Band".into(), share_experience: true });
    assert_eq!(received.names(), ["FellowshipFullUpdate", "FellowshipUpdateDone"]);
    (world, ann)
}

fn recruit(world: &mut World, by: ClientId, whom: ClientId) -> Received {
    world.send_action(by, A::FellowshipRecruit { id: world[whom].id })
}

#[test]
fn a_recruit_may_ignore_decline_stay_silent_or_join() {
    let (mut world, ann) = founded("");
    let bob = world.enter("bob");
    assert_eq!(recruit(&mut world, ann, bob).error(), Some(W::FELLOWSHIP_IGNORING));
    world.set_option(bob, CharacterOption::IGNORE_FELLOWSHIP_REQUESTS, false);
    recruit(&mut world, ann, bob);
    recruit(&mut world, ann, bob).assert_says("busy");
    answer(&mut world, bob, false);
    world.received(ann).assert_says("bob has declined your offer of fellowship");
    recruit(&mut world, ann, bob);
    world.wait(31.0);
    answer(&mut world, bob, true);
    assert_eq!(world.received(ann).text(), "bob did not respond to your offer of fellowship.");
    recruit(&mut world, ann, bob);
    answer(&mut world, bob, true);
    assert!(
        world.received(ann).has("FellowshipFullUpdate") && world.received(bob).has("FellowshipFullUpdate")
    );
}

#[test]
fn the_leader_alone_rules_and_nine_is_the_most() {
    let (mut world, ann) = founded("");
    let [bob, cyd] = ["bob", "cyd"].map(|name| willing(&mut world, name));
    recruit(&mut world, ann, bob);
    let (id, other) = (world[ann].id, world[cyd].id);
    for action in [
        A::FellowshipDismiss { id },
        A::FellowshipRecruit { id: other },
        A::FellowshipSetOpen { open: true },
        A::FellowshipAssignLeader { id },
        A::FellowshipQuit { disband: true },
    ] {
        assert_eq!(world.send_action(bob, action).error(), Some(W::NOT_FELLOWSHIP_LEADER));
    }
    world.send_action(ann, A::FellowshipSetOpen { open: true });
    let errors = Vec::from_iter((0..8).map(|number| {
        let extra = willing(&mut world, &format!("extra{number}"));
        recruit(&mut world, bob, extra).error()
    }));
    assert_eq!(errors[6..], [None, Some(W::FELLOWSHIP_FULL)]);
    world.received(bob);
    world.leave(ann);
    let leader =
        first!(world.received(bob).events(), E::FellowshipFullUpdate { fellowship: Some(it) } => it.leader);
    assert_eq!(leader, Some(world[bob].id));
    assert_eq!(world.send_action(bob, A::FellowshipQuit { disband: true }).names(), ["FellowshipDisband"]);
    assert_eq!(recruit(&mut world, bob, cyd).error(), Some(W::NOT_IN_FELLOWSHIP));
}

#[test]
fn fellows_share_a_channel_experience_and_loot_until_dismissed() {
    let (mut world, ann) = founded("rabbit 11 11");
    let (bob, cyd) = (willing(&mut world, "bob"), world.enter("cyd"));
    recruit(&mut world, ann, bob);
    let line = A::ChannelBroadcast { channel: Channel::FELLOW, text: "to me".into() };
    world.send_action(ann, line.clone()).assert_says("to me");
    world.slay(ann, "Rabbit");
    assert_eq!(
        (world.received(bob).text(), world.received(cyd).text()),
        ("to me\nYou earn 60 experience.".into(), String::new())
    );
    let at = world.tile_of(bob, world.find(bob, "Corpse of Rabbit")).as_vec2();
    world.run(bob, at.x, at.y);
    world.open(bob, "Corpse of Rabbit");
    assert!(world.send_action(ann, A::FellowshipDismiss { id: world[bob].id }).has("FellowshipDismiss"));
    assert_eq!(world.send_action(bob, line).error(), Some(W::NOT_IN_FELLOWSHIP));
}

#[test]
fn a_fellows_vitals_come_unasked_until_they_are_turned_off() {
    let (mut world, ann) = founded("");
    let bob = willing(&mut world, "bob");
    recruit(&mut world, ann, bob);
    for is_told in [true, false] {
        world.received(bob);
        world.send(ann, A::Suicide);
        world.wait(20.0);
        world.act(ann, A::LoginComplete);
        assert_eq!(world.received(bob).has("FellowshipUpdateFellow"), is_told);
        world.send_action(bob, A::FellowshipUpdateRequest { panel_open: false });
    }
}

pub(crate) fn swear(world: &mut World, vassal: ClientId, patron: ClientId) {
    world.act(vassal, A::SwearAllegiance { target: world[patron].id });
    answer(world, patron, true);
    world.received(vassal).assert_order("AllegianceUpdate AllegianceUpdateDone");
}

/// The monarch's name and then the others', as a player is shown them.
pub(crate) fn tree(world: &mut World, client: ClientId) -> Vec<String> {
    let received = world.send_action(client, A::AllegianceUpdateRequest { panel_open: true });
    let tree = first!(received.events(), E::AllegianceUpdate { allegiance, .. } => allegiance).unwrap();
    tree.monarch
        .iter()
        .chain(tree.members.iter().map(|it| &it.member))
        .map(|member| member.name.clone())
        .collect()
}

#[test]
fn oaths_make_a_tree_with_no_loop_and_either_end_breaks_one() {
    let (mut world, ann) = World::with("");
    let [bob, cyd, dee] = ["bob", "cyd", "dee"].map(|name| world.enter(name));
    swear(&mut world, bob, ann);
    swear(&mut world, cyd, bob);
    assert_eq!(
        [ann, cyd, dee].map(|client| tree(&mut world, client).join(" ")),
        ["ann bob", "ann bob cyd", ""]
    );
    let to = |world: &World, client: ClientId| A::SwearAllegiance { target: world[client].id };
    assert_eq!(world.act(cyd, to(&world, dee)).error(), Some(W::ALREADY_SWORN));
    for patron in [ann, cyd] {
        world.act(ann, to(&world, patron)).assert_says("cannot swear");
    }
    world.set_option(ann, CharacterOption::IGNORE_ALLEGIANCE_REQUESTS, true);
    assert_eq!(world.act(dee, to(&world, ann)).error(), Some(W::ALLEGIANCE_IGNORED));
    assert_eq!(
        world.send_action(ann, A::BreakAllegiance { target: world[cyd].id }).error(),
        Some(W::NOT_IN_ALLEGIANCE)
    );
    world.leave(bob);
    world.send_action(ann, A::BreakAllegiance { target: world[bob].id });
    assert_eq!([ann, cyd].map(|client| tree(&mut world, client).join(" ")), ["", "bob cyd"]);
}

#[test]
fn two_oaths_offered_to_each_other_make_one() {
    let (mut world, ann) = World::with("");
    let bob = world.enter("bob");
    world.send(ann, A::SwearAllegiance { target: world[bob].id });
    world.send(bob, A::SwearAllegiance { target: world[ann].id });
    answer(&mut world, ann, true);
    answer(&mut world, bob, true);
    assert_eq!(tree(&mut world, bob), ["ann", "bob"]);
}

#[test]
fn each_allegiance_channel_reaches_its_own() {
    let (mut world, ann) = World::with("");
    let [bob, cyd, dee, eve, outsider] = ["bob", "cyd", "dee", "eve", "fay"].map(|name| world.enter(name));
    for (vassal, patron) in [(bob, ann), (cyd, bob), (dee, bob), (eve, cyd)] {
        swear(&mut world, vassal, patron);
    }
    let on = |channel| ClientMessage::Action {
        sequence: 0,
        action: A::ChannelBroadcast { channel, text: "hail".into() },
    };
    let cases = [
        (on(Channel::MONARCH), "a"),
        (on(Channel::PATRON), "b"),
        (on(Channel::CO_VASSALS), "bd"),
        (on(Channel::VASSALS), "e"),
        (crate::chat::in_room(world[ann].id.0, "hail"), "abde"),
    ];
    for (message, expected) in cases {
        world.send_message(cyd, message.clone()).assert_says("hail");
        assert!(world.send_message(outsider, message).error().is_some());
        let hearers = [ann, bob, dee, eve].into_iter().zip("abde".chars());
        let hearers = hearers.filter(|(client, _)| world.received(*client).text().contains("hail"));
        assert_eq!(String::from_iter(hearers.map(|(_, letter)| letter)), expected);
    }
}
