//! Timers are listed, moved and cancelled.

use crate::world::*;

/// How many of the server's timers have `name` in their description.
fn count(world: &World, name: &str) -> usize {
    format!("{:#?}", world.server).lines().filter(|line| line.contains(name)).count()
}

fn cast_strength(world: &mut World, client: ClientId) {
    world.act(client, A::CastUntargetedSpell { spell: 3 }).assert_order("UpdateEnchantment UseDone");
}

fn enchanted() -> (World, ClientId) {
    let (mut world, ann) = World::with("");
    world.wield(ann, "Wand");
    world.act(ann, A::ChangeCombatMode { mode: CombatMode::MAGIC });
    cast_strength(&mut world, ann);
    (world, ann)
}

#[test]
fn leaving_the_world_cancels_a_players_timers_and_nobody_elses() {
    let (mut world, ann) = enchanted();
    world.enter("bob");
    assert_eq!([count(&world, "Heartbeat"), count(&world, "EnchantmentExpires")], [2, 1]);
    world.leave(ann);
    assert_eq!([count(&world, "Heartbeat"), count(&world, "EnchantmentExpires")], [1, 0]);
}

#[test]
fn casting_a_spell_again_moves_its_end() {
    let (mut world, ann) = enchanted();
    world.wait(300.0);
    cast_strength(&mut world, ann);
    world.wait(590.0);
    assert!(!world.received(ann).has("RemoveEnchantment"));
    world.wait(15.0);
    world.received(ann).assert_order("RemoveEnchantment Sound");
}

#[test]
fn an_item_has_a_despawn_timer_only_while_it_is_on_the_ground() {
    let (mut world, ann) = World::with("");
    let item = world.own(ann, "Bow");
    for _ in 0..3 {
        world.act(ann, A::DropItem { item });
        assert_eq!(count(&world, "DespawnItem"), 1);
        world.put(ann, item, world[ann].id);
        assert_eq!(count(&world, "DespawnItem"), 0);
    }
}
