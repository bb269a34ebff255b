//! Every verb, `Command` and outbound message, from a typed line to its effect on the server.

use crate::chat_commands::{chatting, housing, ruling, travelling};
use crate::crafting::{crafting, writing};
use crate::housing::{buying_a_house, playing_chess};
use crate::looks::styling;
use crate::magic::{appraising, casting};
use crate::people::{leading, questing};
use crate::trade::{shopping_by_the_basket, trading};
use crate::world::{ANN, BOB, World};
use arwic_client::{Command, Kind, PlayerOption, Stat, State, Verb};
use arwic_protocol::{AttackHeight, ClientMessage, CombatMode, Direction, GameAction, Training};
use serde_json::json;
use std::collections::BTreeSet;
use strum::VariantNames;

fn wields(world: &World, name: &str) -> bool {
    world.session(ANN).equipment().any(|item| item.name() == name)
}

fn come_back(world: &mut World, who: usize, name: &str) {
    world.run(who, &format!("log_off; enter {name}; wait 1"));
}

fn characters() -> World {
    let mut world = World::with_ann("");
    world.run(ANN, "log_off");
    assert_eq!((world.session(ANN).state(), world.sim.server().stats().players), (State::CharacterSelect, 0));
    world.fails(ANN, "say hello", "Enter the world first");
    world.fails(ANN, "create Ann", "name");
    world.run(ANN, "create Mary Rose; delete Mary Rose");
    assert_eq!(world.ask(ANN, "characters")["characters"][1]["deleted"], true);
    world.fails(ANN, "enter Mary Rose", "marked for deletion");
    world.run(ANN, "restore Mary Rose; enter Mary Rose");
    assert_eq!(world.ask(ANN, "status")["name"], "Mary Rose");
    world
}

fn moving() -> World {
    let mut world = World::with_both("lifestone 12 10\nportal 10 14 to=30,30");
    let seen = |world: &mut World| {
        world.wait(2.0);
        world.ask(BOB, "where Ann")
    };
    world.run(ANN, "goto 5 10");
    assert_eq!(seen(&mut world)["tile"], json!([5, 10]));
    world.run(ANN, "face 0; hold forward walk; wait 0.9; release");
    assert_eq!(seen(&mut world)["tile"], json!([5, 7]));
    let ann = world.session(ANN).player().id;
    world.run(ANN, "charge; wait 0.5");
    world.start(ANN, "jump");
    world.until("Bob seeing the jump", |world| world.session(BOB).pose(ann).unwrap().airborne);
    assert_eq!(world.finish(ANN), None);
    world.run(ANN, "perform wave");
    world.until("Bob seeing the wave", |world| world.session(BOB).objects().get(ann).unwrap().actions == 1);

    world.run(ANN, "use Lifestone; use Portal; wait 2");
    assert_eq!(world.ask(ANN, "where")["tile"], json!([30, 30]));
    world.run(ANN, "/tp 35 5; /tp 35 20; wait 2");
    assert_eq!(seen(&mut world)["tile"], json!([35, 20]));
    world.run(ANN, "recall");
    assert!(world.distance(ANN, "Lifestone") < 4.0);
    world
}

fn looting() -> World {
    let mut world = World::with_both("pack_chest 12 10\nlocked_chest 12 13\ndoor 8 10\nnpc 10 7");
    world.run(ANN, "use Traveller's Chest; take Coin 20");
    assert_eq!((world.stacks(ANN, "Coin"), world.in_container(ANN, "Coin")), (vec![20], 30));
    for amount in ["0", "-1", "31", "many"] {
        world.fails(ANN, &format!("take Coin {amount}"), "amount");
    }
    world.fails(BOB, "use Traveller's Chest", "in use");
    world.run(ANN, "put Coin 5; take Apple; double_click Shield; drag Emerald inventory");
    assert_eq!((world.stacks(ANN, "Coin"), world.in_container(ANN, "Coin")), (vec![15], 35));
    assert_eq!(["Apple", "Shield", "Emerald"].map(|name| world.stacks(ANN, name)), [[50], [1], [1]]);
    world.run(ANN, "show Pack");
    assert_eq!(world.in_container(ANN, "Key"), 1);
    world.run(ANN, "take_all; take Pack");

    world.fails(ANN, "use Locked Chest", "locked");
    world.run(ANN, "use_with Key Locked Chest; use Locked Chest; take Scroll of Frost Bolt; close");
    assert_eq!((world.stacks(ANN, "Key"), world.session(ANN).external()), (vec![], None));
    world.run(BOB, "use Traveller's Chest; use Locked Chest");
    assert_eq!(world.in_container(BOB, "Coin"), 250);
    world.run(ANN, "use Traveller's Chest; close; use Scroll of Frost Bolt");
    assert!(world.session(ANN).spells().iter().any(|spell| spell.name == "Frost Bolt"));

    let door = |world: &World| {
        world.session(BOB).objects().get(world.session(BOB).find("Door").unwrap()).unwrap().physics.state
    };
    let shut = door(&world);
    world.run(ANN, "use Door");
    world.until("the door opening", |world| door(world) != shut);

    for amount in ["0", "-1", "51"] {
        world.fails(ANN, &format!("split Apple {amount}"), "amount");
    }
    world.run(ANN, "split Apple 20");
    assert_eq!(world.stacks(ANN, "Apple"), [20, 30]);
    world.run(ANN, "merge Apple");
    assert_eq!(world.stacks(ANN, "Apple"), [50]);
    world.run(ANN, "give Apple Collector 50; wait 1");
    assert_eq!(world.stacks(ANN, "Apple"), [49]);
    world.run(ANN, "drop Apple 9; drop Shield; move Wand Pack");
    world.run(BOB, "wait 1; take Apple; wait 1");
    assert_eq!((world.stacks(ANN, "Apple"), world.stacks(BOB, "Apple")), (vec![40], vec![9]));
    world.run(ANN, "give Bread Bob 1; wait 1");
    assert_eq!(world.stacks(BOB, "Bread").iter().sum::<u32>(), 3);
    world.fails(ANN, "move Pack Pack", "inside itself");

    come_back(&mut world, ANN, "Ann");
    let session = world.session(ANN);
    assert_eq!(
        session.objects().get(session.find("Wand").unwrap()).unwrap().container(),
        session.find("Pack")
    );
    assert_eq!((world.stacks(ANN, "Apple"), world.stacks(ANN, "Shield")), (vec![40], vec![]));
    world
}

fn shopping() -> World {
    let mut world = World::with_ann("vendor 13 10");
    world.fails(ANN, "sell Bow", "No shop is open");
    world.run(ANN, "use Trader; sell Bow; wait 1");
    let coins = world.session(ANN).player().coins();
    assert!(coins > 0 && world.stacks(ANN, "Bow").is_empty());
    let price =
        world.session(ANN).vendor().unwrap().wares.iter().find(|it| it.name() == "Apple").unwrap().price;
    world.run(ANN, "buy Apple; wait 1");
    assert_eq!((world.stacks(ANN, "Apple"), world.session(ANN).player().coins()), (vec![1], coins - price));
    world.fails(ANN, "buy Shield", "");
    assert!(world.stacks(ANN, "Shield").is_empty());

    let coins = world.session(ANN).player().coins();
    world.run(ANN, "drag Arrow Trader 1; wait 1");
    assert_eq!((world.stacks(ANN, "Arrow"), world.session(ANN).player().coins()), (vec![59], coins + 1));
    world.run(ANN, "sell Arrow 9; wait 1");
    assert_eq!(world.stacks(ANN, "Arrow"), [50]);
    world.fails(ANN, "sell Arrow 51", "from 1 to 50");
    world.run(ANN, "wield Arrow 20");
    let wielded = world.session(ANN).equipment().find(|item| item.name() == "Arrow");
    assert_eq!((world.stacks(ANN, "Arrow"), wielded.unwrap().stack()), (vec![20, 30], Some(20)));
    world
}

fn talking() -> World {
    let mut world = World::with_both("villager 13 10");
    world.run(ANN, "say Zoë’s here ☺; emote waves; tell Bob, psst; channel general anyone?");
    for line in [
        "Ann says, \"Zoë’s here ?\"",
        "Ann waves",
        "Ann tells you, \"psst\"",
        "[General] Ann says, \"anyone?\"",
    ] {
        world.hears(BOB, line);
    }
    world.run(BOB, "reply what?; tell_to Villager hello");
    world.hears(ANN, "Bob tells you, \"what?\"");
    world.hears(BOB, "Villager tells you");
    world.fails(ANN, "tell Nobody, hello", "");

    world.run(ANN, "friend Bob");
    come_back(&mut world, ANN, "Ann");
    assert_eq!(world.ask(ANN, "social")["friends"][0]["name"], "Bob");
    world.run(ANN, "unfriend Bob");
    assert!(world.session(ANN).social().friends.is_empty());
    world
}

/// Ann asks, and Bob answers.
#[track_caller]
pub(crate) fn propose(world: &mut World, line: &str, answer: &str) -> Option<String> {
    world.start(ANN, line);
    world.until("the question", |world| !world.session(BOB).social().questions.is_empty());
    world.run(BOB, answer);
    world.finish(ANN)
}

fn banding() -> World {
    let mut world = World::with_both("");
    let fellows =
        |world: &World, who| world.session(who).social().fellowship.as_ref().map_or(0, |it| it.members.len());
    world.run(ANN, "found The Two");
    world.fails(ANN, "recruit Bob", "");
    world.run(BOB, "option ignore_fellowship_requests off; wait 1");
    assert!(propose(&mut world, "recruit Bob", "decline").is_some_and(|reason| !reason.contains("in time")));
    assert_eq!(propose(&mut world, "recruit Bob", "accept"), None);
    world.run(ANN, "channel fellowship onward");
    world.hears(BOB, "[Fellowship] Ann says, \"onward\"");
    world.run(BOB, "leave; wait 1");
    assert_eq!((fellows(&world, ANN), fellows(&world, BOB)), (1, 0));
    assert_eq!(propose(&mut world, "recruit Bob", "accept"), None);
    world.run(ANN, "dismiss Bob; wait 1");
    assert_eq!((fellows(&world, ANN), fellows(&world, BOB)), (1, 0));
    world.run(ANN, "disband");
    assert_eq!(fellows(&world, ANN), 0);

    assert_eq!(propose(&mut world, "swear Bob", "accept"), None);
    world.run(BOB, "query_allegiance");
    assert_eq!(world.ask(BOB, "social")["allegiance"]["vassals"][0]["name"], "Ann");
    world.run(ANN, "break_with Bob");
    world.run(BOB, "query_allegiance");
    assert!(world.session(BOB).social().allegiance.vassals.is_empty());
    come_back(&mut world, BOB, "Bob");
    assert!(!world.session(BOB).player().option(PlayerOption::IgnoreFellowshipRequests));
    world
}

/// Repeats a line until the named creature has left a corpse.
pub(crate) fn kill(world: &mut World, name: &str, line: &str) {
    let corpses =
        |world: &World| world.session(ANN).objects().iter().filter(|it| it.kind() == Kind::Corpse).count();
    let before = corpses(world);
    world.run(ANN, &format!("select {name}; {line} {name}"));
    for _ in 0..30 {
        world.wait(3.0);
        if corpses(world) > before {
            return;
        }
        world.start(ANN, &format!("{line} {name}"));
        world.finish(ANN);
    }
    panic!("{name} survived {line}");
}

fn fighting() -> World {
    let mut world =
        World::with_ann("rabbit 14 10 name=Flopsy\nrabbit 10 15 name=Mopsy\nrabbit 6 10 name=Peter");
    world.run(ANN, "click Flopsy; appraise Flopsy; wait 1");
    assert_eq!(world.session(ANN).selection().map(|it| (it.name(), it.health)), Some(("Flopsy", Some(1.0))));
    assert_eq!(world.output(ANN, "appraised")[0]["facts"]["Level"], "1");

    world.run(
        ANN,
        "shortcut 1 Sword; shortcut 2 Bow; shortcut 2; favorite Heal Self on; favorite 2 on; favorite 2 off",
    );
    world.run(ANN, "use_shortcut 1; combat");
    assert!(wields(&world, "Sword") && world.session(ANN).player().combat_mode() == CombatMode::MELEE);
    world.run(ANN, "attack Flopsy low 0; cancel_attack");
    world.until("the attack ending", |world| world.session(ANN).player().attacking().is_none());
    kill(&mut world, "Flopsy", "attack");
    world.run(ANN, "combat peace; use Corpse of Flopsy; take Pelt; close; wield Bow; wield Arrow");
    assert!(wields(&world, "Bow") && !wields(&world, "Sword") && world.stacks(ANN, "Pelt") == [1]);
    kill(&mut world, "Mopsy", "attack");
    assert!(world.stacks(ANN, "Arrow")[0] < 60);
    world.run(ANN, "combat peace; unwield Bow");
    world.fails(ANN, "cast Strength Self", "Wield a wand");
    world.run(ANN, "wield Wand; cast Strength Self");
    let stat = |world: &World, name| world.session(ANN).stat(Stat::named(name).unwrap()).unwrap();
    assert_eq!(stat(&world, "strength").current, stat(&world, "strength").base + 20);
    kill(&mut world, "Peter", "cast Flame Bolt");

    for name in ["focus", "health", "run"] {
        let before = stat(&world, name).base;
        world.run(ANN, &format!("raise {name}"));
        assert_eq!(stat(&world, name).base, before + 1, "{name}");
    }
    let session = world.session(ANN);
    let affordable =
        |skill| session.cost_to_train(skill).is_some_and(|cost| cost <= session.player().skill_credits());
    let skill =
        session.stats().find(|stat| matches!(stat, Stat::Skill(skill) if affordable(*skill))).unwrap();
    world.run(ANN, &format!("train {skill}"));

    come_back(&mut world, ANN, "Ann");
    let (session, player) = (world.session(ANN), world.session(ANN).player());
    assert_eq!(
        (player.shortcut(1), player.shortcut(2), player.spell_bar()),
        (session.find("Sword"), None, &[1][..])
    );
    assert_eq!(session.stat(skill).unwrap().training, Training::TRAINED);
    world
}

fn aiming() -> World {
    let mut world = World::with_ann("rabbit 14 10 name=Flopsy");
    world.run(ANN, "combat; aim low 0; double_click Flopsy; cancel_attack");
    let is_low = |message: &ClientMessage| {
        matches!(
            message,
            ClientMessage::Action {
                action: GameAction::MeleeAttack { height: AttackHeight::LOW, power: 0.0, .. },
                ..
            }
        )
    };
    assert!(world.sim.sent(ANN).iter().any(|(_, message)| is_low(message)));
    world.until("the attack ending", |world| world.session(ANN).player().attacking().is_none());
    world
}

#[test]
fn a_tell_to_nobody_during_a_recall_fails_alone() {
    let mut world = World::empty("lifestone 12 10");
    let source = "arwic.on('chat', function(line) if line.text == 'go' then\n\
                      arwic.start(function() print('recall', arwic.recall()) end)\n\
                      arwic.wait(0.5)\n\
                      print('tell', arwic.tell('Nobody', 'hello'))\n\
                  end end)";
    world.enter("Ann", &[world.plugin("both.luau", source)]);
    world.run(ANN, "use Lifestone; goto 30 30; say go; wait 20");
    let printed =
        Vec::from_iter(world.texts(ANN, "printed", "text").iter().map(|text| text.replace('\t', " ")));
    assert_eq!(printed, ["tell false That player is not online.", "recall true nil"]);
    assert!(world.distance(ANN, "Lifestone") < 4.0);
}

#[test]
fn a_recall_fails_if_something_else_teleports_the_player() {
    let mut world = World::with_ann("");
    let recall = world.sim.session_mut(ANN).type_line("/recall").unwrap();
    world.sim.run_for(std::time::Duration::from_secs(1));
    world.sim.session_mut(ANN).type_line("/tp 30 30");
    world.sim.run_for(std::time::Duration::from_secs(5));
    let outcome = Err(arwic_client::Failure::Refused("Your recall was interrupted.".into()));
    assert!(world.sim.take_events(ANN).contains(&arwic_client::Event::Done { id: recall, outcome }));
}

/// Gives Ann's lines at the same moment, and returns each one's failure.
fn together<const N: usize>(world: &mut World, lines: [&str; N]) -> [Option<String>; N] {
    let session = world.sim.session_mut(ANN);
    let ids = lines.map(|line| session.command(session.parse(line).unwrap()));
    world.sim.run_for(std::time::Duration::from_secs(5));
    let events = world.sim.take_events(ANN);
    ids.map(|wanted| {
        let outcome = events.iter().find_map(|event| match event {
            arwic_client::Event::Done { id, outcome } if *id == wanted => Some(outcome.clone()),
            _ => None,
        });
        outcome.map_or(Some("running".into()), |outcome| outcome.err().map(|failure| failure.to_string()))
    })
}

#[test]
fn commands_that_depend_on_each_other_keep_their_order() {
    let mut world = World::with_ann("rabbit 12 10");
    let mode = |world: &World| world.session(ANN).player().combat_mode();
    assert_eq!(together(&mut world, ["wield Wand", "combat magic", "combat peace"]), [None, None, None]);
    assert_eq!(mode(&world), CombatMode::NON_COMBAT);
    assert_eq!(
        together(&mut world, ["unwield Wand", "wield Wand", "cast Strength Self"]),
        [None, None, None]
    );
    assert_eq!(together(&mut world, ["combat peace", "wield Sword"]), [None, None]);
    assert_eq!(
        together(&mut world, ["attack Rabbit", "combat peace"]),
        [Some("It was interrupted.".into()), None]
    );
    assert_eq!((mode(&world), world.session(ANN).player().attacking()), (CombatMode::NON_COMBAT, None));
    world.run(ANN, "wield Bow");
    assert_eq!(together(&mut world, ["wield Sword", "attack Rabbit"]), [None, None]);
}

#[test]
fn of_two_alike_social_commands_the_second_fails_and_the_first_goes_on() {
    let mut world = World::with_both("");
    let some = |text: &str| Some(text.to_owned());
    assert_eq!(
        together(&mut world, ["found One", "found Two"]),
        [None, some("You are in a fellowship already.")]
    );
    world.fails(ANN, "recruit Bob", "not accepting");
    let last = world.session(ANN).chat().next_back().unwrap();
    assert_eq!(
        last.text, "Bob is not accepting fellowship requests.",
        "the code that follows is not shown too"
    );

    world.run(BOB, "option ignore_fellowship_requests off; wait 1");
    let unanswered = some("Bob has yet to answer your last offer.");
    let outcomes = together(&mut world, ["recruit Bob", "recruit Bob", "swear Bob"]);
    assert_eq!(outcomes, [some("running"), unanswered.clone(), unanswered]);
    assert_eq!(together(&mut world, ["leave", "leave"]), [None, some("You have no fellowship.")]);
}

#[test]
fn a_shortcut_whose_item_is_gone_is_empty() {
    let mut world = World::with_ann("vendor 13 10");
    world.run(ANN, "shortcut 0 Bow; use Trader; sell Bow; wait 1");
    world.fails(ANN, "use_shortcut 0", "Shortcut 0 is empty.");
}

#[test]
fn a_bow_with_no_arrows_fails_at_once_with_the_servers_reason() {
    let mut world = World::with_ann("rabbit 14 10");
    world.run(ANN, "wield Bow");
    for line in ["combat", "attack Rabbit"] {
        let start = world.session(ANN).now();
        world.fails(ANN, line, "Wield some arrows first.");
        assert!(world.session(ANN).now() - start < std::time::Duration::from_secs(1), "{line}");
        assert_eq!(world.session(ANN).player().attacking(), None);
    }
}

#[test]
fn each_refusal_by_our_server_reaches_its_command() {
    let mut world = World::with_both("portal 10 14");
    world.run(ANN, "friend Bob; found Two");
    world.fails(ANN, "recruit Bob", "Bob is not accepting fellowship requests.");
    world.run(
        BOB,
        "found One; option ignore_fellowship_requests off; option ignore_allegiance_requests on; wait 1",
    );
    let long = "a".repeat(20_000);
    let cases = [
        ("use Portal", "This portal leads nowhere."),
        ("use_with Bread Portal", "That cannot be used on anything."),
        ("friend Nobody", "There is no character of that name."),
        ("friend Ann", "You cannot be your own friend."),
        ("friend Bob", "That character is your friend already."),
        ("recruit Bob", "Bob is in a fellowship already."),
        ("dismiss Ann", "That is not one of your fellows."),
        ("swear Bob", "Your oath got no answer."),
        ("channel patron hello", "You have no allegiance."),
        ("train Healing 0", "That skill cannot be trained."),
        (&format!("tell Bob, {long}"), "A line can be up to"),
    ];
    for (line, reason) in cases {
        world.fails(ANN, line, reason);
    }
    world.run(ANN, "leave");
    world.fails(ANN, "channel fellowship hello", "You have no fellowship.");
    world.fails(ANN, &format!("found {}", &long[..100]), "A fellowship needs a name");
}

/// The names after `GameAction::` and `ClientMessage::` anywhere in the client's source.
fn messages_in_the_source() -> BTreeSet<String> {
    let source = arwic_testkit::sources_in("crates/client/src");
    let mentions = ["GameAction::", "ClientMessage::"].into_iter().flat_map(|it| source.split(it).skip(1));
    mentions.map(|rest| rest.chars().take_while(char::is_ascii_alphanumeric).collect()).collect()
}

#[test]
fn every_verb_command_and_outbound_message_has_its_effect() {
    let chapters: [fn() -> World; _] = [
        characters,
        styling,
        moving,
        looting,
        shopping,
        talking,
        banding,
        fighting,
        aiming,
        appraising,
        casting,
        chatting,
        travelling,
        ruling,
        housing,
        buying_a_house,
        playing_chess,
        crafting,
        writing,
        leading,
        questing,
        trading,
        shopping_by_the_basket,
    ];
    let tell = |chapter: fn() -> World| {
        let world = chapter();
        assert_eq!(world.sim.server().stats().ignored_messages, 0);
        assert!((0..world.players()).all(|who| world.session(who).message_counts().undecoded == 0));
        let sent = (0..world.players()).flat_map(|who| world.sim.sent(who));
        let names = sent.map(|(_, message)| message.opcode().name(Direction::ToServer).unwrap().to_owned());
        (Vec::from_iter(names), world.done)
    };
    let (mut sent, mut done) = (BTreeSet::from(["Action".to_owned()]), BTreeSet::new());
    for thread in chapters.map(|chapter| std::thread::spawn(move || tell(chapter))) {
        let (messages, lines) = thread.join().unwrap();
        sent.extend(messages);
        done.extend(lines);
    }
    let wanted = Verb::ALL.iter().map(|verb| verb.name).chain(Command::VARIANTS.iter().copied());
    assert_eq!(Vec::from_iter(wanted.filter(|name| !done.contains(*name))), [""; 0], "no line tries these");

    let mut written = messages_in_the_source();
    // It is sent only in rooms, which our server's maps lack. The client's `forgetting` tests follow it to its effect.
    assert!(written.remove("ForceObjectDescSend"));
    assert_eq!(written, sent, "the client's source names a message that no line above sends");
}
