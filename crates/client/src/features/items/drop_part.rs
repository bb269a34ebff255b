//! Dropping part of a stack. If ACE finds no room for it on the ground, it puts it back and does not say so.

use crate::context::Context;
use crate::failure::Failure;
use crate::objects::Object;
use arwic_wire::ObjectId;

/// How far from the player's last position a server puts what is dropped, in metres, with room to spare.
const DROP_RANGE: f32 = 4.0;

/// Whether the object lies where the player could have dropped it.
pub(crate) fn is_at_feet(cx: &Context<'_>, object: &Object) -> bool {
    let Some(there) = object.position() else { return false };
    // A running player is ahead of where the server has it.
    let places = [cx.view().player_object().and_then(Object::position), cx.movement.position(cx.view())];
    places.into_iter().flatten().any(|here| here.distance(&there) <= DROP_RANGE)
}

/// What tells whether the part has landed, and how the stack was before.
#[derive(Debug)]
pub(crate) struct DropPart {
    stack: ObjectId,
    size: u32,
    value: u32,
    class: u32,
    earlier: Vec<ObjectId>,
}

impl DropPart {
    pub(crate) fn new(cx: &Context<'_>, stack: &Object) -> Self {
        let value = stack.weenie.value.unwrap_or(0).cast_unsigned();
        let earlier = on_the_ground(cx, stack.class()).collect();
        Self { stack: stack.id, size: stack.count(), value, class: stack.class(), earlier }
    }

    /// Follows the server's word that the stack is smaller, once the part has had its time to appear.
    pub(crate) fn check(self, cx: &mut Context<'_>) -> Result<(), Failure> {
        if on_the_ground(cx, self.class).any(|id| !self.earlier.contains(&id)) {
            return Ok(());
        }
        if let Some(stack) = cx.objects.get_mut(self.stack) {
            stack.set_stack_size(self.size, self.value);
            cx.report_item(self.stack);
        }
        Err(Failure::Refused("There is no room to drop it here.".into()))
    }
}

fn on_the_ground<'a>(cx: &'a Context<'_>, class: u32) -> impl Iterator<Item = ObjectId> + 'a {
    cx.objects.iter().filter(move |it| it.class() == class && it.position().is_some()).map(|it| it.id)
}
