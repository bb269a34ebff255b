//! Filling a new server from its map and its save.

use crate::containers::Chest;
use crate::doors::Door;
use crate::ground::Blocker;
use crate::ledger::Holder;
use crate::prelude::*;
use crate::server::AccountState;
use crate::store::{Owner, Saved};
use crate::templates::{Part, ThingTemplate};
use arwic_terrain::Object;

/// ACE's range for what stands in the world from the start.
const FIRST_FIXTURE: u32 = 0x7000_0001;

impl Server {
    pub(crate) fn populate(&mut self, mut saved: Saved) -> Result<(), String> {
        let kinds = self.pack.kinds().clone();
        let needed = self.templates.items.values().map(|item| item.kind()).chain(["player"]);
        if let Some(missing) = { needed }.find(|kind| kinds.get(kind).is_none()) {
            return Err(format!("its kinds file lacks the kind `{missing}`"));
        }
        let mut creatures = Vec::new();
        let mut chests_on = FxHashMap::<Point, u32>::default();
        for (id, object) in (FIRST_FIXTURE..).map(ObjectId).zip(self.ground.map.objects().to_vec()) {
            let Some((kind, behaviour)) =
                kinds.get(&object.kind).and_then(|kind| Some((kind, kind.behaviour.as_ref()?)))
            else {
                continue;
            };
            let unknown =
                || format!("the kind `{}` has the behaviour `{behaviour}`, which is unknown", object.kind);
            let template = self.templates.things.get(behaviour).ok_or_else(unknown)?.clone();
            let role = self.role_for(&object, &template)?;
            let spot = Spot::on(object.at, object.heading());
            let body = self.new_body(object.name().unwrap_or(&kind.name), &object.kind, role, spot);
            let mut body = Body { template: Some(template), ..body };
            match &mut body.role {
                Role::Creature(_) => {
                    creatures.push(body);
                    continue;
                }
                Role::Chest(chest) => {
                    let nth = chests_on.entry(object.at).and_modify(|nth| *nth += 1).or_default();
                    let owner = Owner::Chest { x: object.at.x, y: object.at.y, nth: *nth };
                    let kept = saved.holdings.remove(&owner.key()).map(|(_, holding)| holding);
                    chest.restock_at = if kept.is_some() { Chest::RESTOCK } else { Duration::ZERO };
                    self.holders.insert(id, Holder::new(Some(owner), kept.unwrap_or_default()));
                }
                Role::Door(_) => self.ground.block(object.at, Blocker::Door, self.now),
                Role::Person(_) => self.ground.block(object.at, Blocker::Creature, self.now),
                Role::Portal { to: Some(to) } => self.sight[body.sector].portals.push((spot.point, *to)),
                _ => {}
            }
            self.add_body(id, body, None);
        }
        // Creatures come last, so that they find free tiles.
        creatures.into_iter().for_each(|body| self.spawn(body));

        for account in saved.accounts {
            self.accounts
                .insert(account.name.clone(), AccountState { saved: account, ..AccountState::default() });
        }
        for character in saved.characters {
            let holding =
                saved.holdings.remove(&Owner::Character(character.id).key()).map(|(_, holding)| holding);
            self.register_character(character, holding.unwrap_or_default());
        }
        for (spot, holding) in saved.holdings.into_values() {
            if let (Some(spot), Some(id)) = (spot, holding.items.first().map(|item| item.id)) {
                self.holders
                    .insert(id, Holder::new(Some(Owner::Ground(id, self.ground.settle(spot))), holding));
                self.lay_down(id, None);
            }
        }
        Ok(())
    }

    fn role_for(&self, object: &Object, template: &ThingTemplate) -> Result<Role, String> {
        Ok(match &template.role {
            Part::Chest(chest) => Role::Chest(Chest::new(chest)),
            Part::Door => Role::Door(Door::new(object)?),
            Part::Lifestone => Role::Lifestone,
            Part::Person(person) => Role::Person(person.clone()),
            Part::Creature(creature) => {
                Role::Creature(Box::new(crate::creatures::Creature::new(creature, object)))
            }
            Part::Portal => {
                let to = object.point("to").filter(|to| self.ground.map.contains(*to));
                if let (Some(written), None) = (object.get("to"), to) {
                    return Err(format!(
                        "the portal at {} leads to {written:?}: write to=X,Y with a tile of the map",
                        object.at
                    ));
                }
                Role::Portal { to }
            }
        })
    }
}
