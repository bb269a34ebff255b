//! ACE sends item events and properties in one queue, and descriptions and physics in another. Either can be first.

use crate::stage::*;
use arwic_protocol::{
    Content, ContentKind, CreateObject, EquipMask, GameEvent, MotionUpdate, ObjectFlags, ParentLocation,
    PhysicsState, Placement, PositionUpdate, PropertyBool, PropertyDataId, PropertyInt, PropertyString,
    ServerMessage,
};
use arwic_wire::{DataId, ObjDesc, ObjectId};
use glam::Vec3;

const BOB: ObjectId = ObjectId(0x5000_000B);

fn event(event: GameEvent) -> ServerMessage {
    ServerMessage::Event { player: ME, sequence: 0, event }
}

/// The coins in each place where an object can be.
fn descriptions() -> [CreateObject; 4] {
    let [mut loose, mut wielded, carried, stored] =
        [ME, ME, ME, CHEST].map(|holder| item(COINS, "Coin", holder));
    loose.weenie.container = None;
    loose.physics.position = Some(at(11.0, 11.0));
    wielded.weenie.wielder = wielded.weenie.container.take();
    wielded.weenie.wielded_location = Some(EquipMask::MISSILE_AMMO);
    [loose, wielded, carried, stored]
}

fn item_events_and_properties() -> Vec<ServerMessage> {
    use ServerMessage as M;
    let (id, sequence, kind) = (COINS, 1, ContentKind::ITEM);
    vec![
        event(GameEvent::ItemInContainer { item: id, container: ME, placement: 0, kind }),
        event(GameEvent::ItemInContainer { item: id, container: BAG, placement: 0, kind }),
        event(GameEvent::ItemInContainer { item: id, container: CHEST, placement: 0, kind }),
        event(GameEvent::WieldItem { item: id, location: EquipMask::MISSILE_WEAPON }),
        event(GameEvent::ItemInWorld { item: id }),
        event(GameEvent::UpdateHealth { id, fraction: 0.5 }),
        M::InventoryRemoveObject { id },
        M::SetStackSize { sequence, id, stack_size: 7, value: 14 },
        M::PublicUpdateInt { sequence, id, key: PropertyInt::STRUCTURE, value: 3 },
        M::PublicUpdateBool { sequence, id, key: PropertyBool::LOCKED, value: false },
        M::PublicUpdateString { sequence, id, key: PropertyString::NAME, value: "Bent Coin".into() },
        M::PublicUpdateDataId { sequence, id, key: PropertyDataId::ICON, value: DataId(0x0600_0001) },
    ]
}

fn physics_updates() -> Vec<ServerMessage> {
    use ServerMessage as M;
    let (id, instance_sequence) = (COINS, 0);
    let mut position = PositionUpdate { position: at(12.0, 12.0), ..PositionUpdate::default() };
    position.sequences.position = 1;
    let motion = MotionUpdate { movement_sequence: 1, ..MotionUpdate::default() };
    vec![
        M::UpdatePosition { id, update: position },
        M::UpdateMotion { id, instance_sequence, update: motion },
        M::VectorUpdate { id, velocity: Vec3::X, omega: Vec3::ZERO, instance_sequence, vector_sequence: 1 },
        M::PickupEvent { id, instance_sequence, position_sequence: 1 },
        M::SetState { id, state: PhysicsState::ETHEREAL, instance_sequence, state_sequence: 1 },
        M::ObjDescEvent { id, looks: ObjDesc::default(), instance_sequence, looks_sequence: 1 },
        M::ParentEvent {
            parent: ME,
            child: id,
            location: ParentLocation::RIGHT_HAND,
            placement: Placement::RIGHT_HAND_COMBAT,
            parent_instance_sequence: 0,
            child_position_sequence: 1,
        },
    ]
}

/// All that the table says of the coins and of the lists that they can be on.
fn table_after(before: Option<&CreateObject>, messages: [&ServerMessage; 2]) -> String {
    let mut stage = Stage::looting();
    stage.hear(ServerMessage::InventoryRemoveObject { id: COINS });
    stage.wait(2.1);
    if let Some(description) = before {
        stage.create(description.clone());
    }
    for message in messages {
        stage.hear(message.clone());
    }
    let objects = stage.session.objects();
    let lists = [ME, BAG, CHEST].map(|holder| objects.descendants(holder).contains(&COINS));
    format!("{lists:?} {:#?}", objects.get(COINS))
}

#[track_caller]
fn assert_same_in_either_order(before: Option<&CreateObject>, one: &ServerMessage, other: &ServerMessage) {
    let [first, second] = [[one, other], [other, one]].map(|messages| table_after(before, messages));
    let difference = first.lines().zip(second.lines()).find(|(first, second)| first != second);
    assert_eq!(difference, None, "{one:?}\nand {other:?}\nafter {before:?}");
}

#[test]
fn a_first_description_and_any_other_message_give_the_same_table_in_either_order() {
    for description in descriptions() {
        let create = ServerMessage::CreateObject(description.into());
        for other in item_events_and_properties().iter().chain(&physics_updates()) {
            assert_same_in_either_order(None, &create, other);
        }
    }
}

#[test]
fn messages_of_different_queues_about_a_known_object_give_the_same_table_in_either_order() {
    for description in descriptions() {
        let mut physics = physics_updates();
        physics.push(ServerMessage::UpdateObject(description.clone().into()));
        physics.push(ServerMessage::DeleteObject { id: COINS, instance_sequence: 0 });
        let items = vec![Content { id: COINS, kind: ContentKind::ITEM }];
        let mut events = item_events_and_properties();
        events.push(event(GameEvent::ViewContents { container: BAG, items }));
        for event in &events {
            for other in &physics {
                assert_same_in_either_order(Some(&description), event, other);
            }
        }
    }
}

#[test]
fn news_that_has_overtaken_a_description_is_applied_and_old_news_is_not() {
    for (pause, size) in [(0.1, 7), (3.0, 50)] {
        let mut stage = Stage::by_the_chest();
        stage.hear(ServerMessage::SetStackSize { sequence: 0, id: COINS, stack_size: 7, value: 7 });
        stage.wait(pause);
        stage.create(item(COINS, "Coin", ME));
        assert_eq!(stage.session.objects().get(COINS).unwrap().stack(), Some(size));
    }
}

#[test]
fn an_item_that_was_given_away_can_come_straight_back_or_be_dropped_by_its_new_owner() {
    let give: Answer = |stage| {
        stage.create(standing(BOB, "Bob", ObjectFlags::PLAYER, at(9.0, 10.0)));
        stage.hear(ServerMessage::InventoryRemoveObject { id: APPLES });
        stage.contained(APPLES, BOB, 0);
    };
    let create: Answer = |stage| stage.create(item(APPLES, "Apple", ME));
    let contain: Answer = |stage| stage.contained(APPLES, ME, 0);
    let delete: Answer = |stage| stage.hear(ServerMessage::DeleteObject { id: APPLES, instance_sequence: 0 });
    let drop: Answer = |stage| stage.create(standing(APPLES, "Apple", ObjectFlags::empty(), at(9.0, 9.0)));
    let stories: [(&[Answer], bool); 6] = [
        (&[give, create, contain], true),
        (&[give, contain, create], true),
        (&[delete, contain, create], true),
        (&[contain, delete, create], true),
        (&[give, drop], false),
        (&[give, delete, drop], false),
    ];
    for (number, (story, is_carried)) in stories.into_iter().enumerate() {
        let mut stage = Stage::by_the_chest();
        for answer in story {
            answer(&mut stage);
        }
        assert_eq!((stage.has(APPLES), stage.session.carries(APPLES)), (true, is_carried), "story {number}");
    }
}

#[test]
fn what_was_deleted_while_its_description_was_held_back_does_not_appear() {
    let mut stage = Stage::by_the_chest();
    let gem = standing(GEM, "Gem", ObjectFlags::empty(), at(9.0, 9.0));
    stage.hear(ServerMessage::PlayerTeleport { teleport_sequence: 1 });
    stage.hear(ServerMessage::DeleteObject { id: GEM, instance_sequence: 0 });
    stage.wait(1.0);
    stage.create(gem.clone());
    assert!(!stage.has(GEM));

    // At other times ACE deletes what it never created, such as another's arrows, which may then be dropped.
    stage.wait(2.0);
    stage.hear(ServerMessage::DeleteObject { id: GEM, instance_sequence: 0 });
    stage.create(gem);
    assert!(stage.has(GEM));
}

#[test]
fn an_item_of_a_chest_that_has_closed_can_appear_anywhere() {
    let mut stage = Stage::looting();
    stage.closed(CHEST);
    stage.create(standing(SWORD, "Sword", ObjectFlags::empty(), at(9.0, 9.0)));
    assert_eq!(stage.session.objects().get(SWORD).unwrap().position(), Some(at(9.0, 9.0)));
}
