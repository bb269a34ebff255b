//! What can hang on a hook. ACE leaves this check to the client, and would hang anything anywhere.

use crate::failure::{Failure, require};
use crate::objects::Object;

/// The bits of a hook type. A hook has one of them, and an item has one for each kind of hook that it suits.
const PLACES: [(u16, &str); 5] =
    [(0x1, "floor"), (0x2, "wall"), (0x4, "ceiling"), (0x8, "yard"), (0x10, "roof")];

/// Fails if the container is a hook that does not suit the item.
pub(crate) fn check_hanging(item: &Object, container: &Object) -> Result<(), Failure> {
    let (Some(place), Some(accepted)) = (container.weenie.hook_type, container.weenie.hook_item_types) else {
        return Ok(());
    };
    let (name, suited) = (item.name(), item.weenie.hook_type.unwrap_or(0));
    let places = Vec::from_iter(PLACES.iter().filter(|(bit, _)| suited & bit != 0).map(|(_, name)| *name));
    require(!places.is_empty(), || format!("The {name} cannot go on a hook."))?;
    require(suited & place != 0, || format!("The {name} needs a {} hook.", places.join(" or ")))?;
    require(accepted.intersects(item.weenie.item_type), || format!("That hook does not take the {name}."))
}
