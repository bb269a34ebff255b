//! One copy of an object's description for all the sessions that see it.

use super::object::Object;
use arwic_protocol::WeenieDesc;
use arwic_wire::{ObjDesc, ObjectId};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Lets sessions share equal descriptions, which are most of a bot's memory in a crowd. Clones are the same pool.
#[derive(Debug, Clone, Default)]
pub struct Descriptions(Arc<Mutex<Pool>>);

#[derive(Debug, Default)]
struct Pool {
    latest: FxHashMap<ObjectId, (Weak<ObjDesc>, Weak<WeenieDesc>)>,
    /// The size at which entries that no session uses are next dropped.
    prune_at: usize,
}

impl Descriptions {
    /// Swaps the object's descriptions for equal ones that another session has, or else offers its own.
    pub(crate) fn share(&self, object: &mut Object) {
        if Arc::strong_count(&self.0) == 1 {
            return;
        }
        let mut pool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if pool.latest.len() >= pool.prune_at {
            pool.latest.retain(|_, (_, weenie)| weenie.strong_count() > 0);
            pool.prune_at = 2 * pool.latest.len() + 64;
        }
        let (looks, weenie) = pool.latest.entry(object.id).or_default();
        share(looks, &mut object.looks);
        share(weenie, &mut object.weenie);
    }
}

fn share<T: PartialEq>(known: &mut Weak<T>, own: &mut Arc<T>) {
    match known.upgrade().filter(|known| known == own) {
        Some(same) => *own = same,
        None => *known = Arc::downgrade(own),
    }
}

#[cfg(test)]
mod tests {
    use crate::{Options, Session};
    use arwic_protocol::{CreateObject, PropertyString, ServerMessage};
    use arwic_wire::ObjectId;
    use std::sync::Arc;

    #[test]
    fn equal_descriptions_are_kept_once_and_a_change_stays_in_its_session() {
        let (options, id) = (Options::default(), ObjectId(7));
        let mut sessions = ["Rat", "Rat", "Cat"].map(|name| {
            let mut session = Session::new(options.clone());
            let mut object = CreateObject { id, ..CreateObject::default() };
            object.weenie.name = name.into();
            session.receive_message(session.now(), &ServerMessage::CreateObject(object.into()));
            session
        });
        let [first, second, _] =
            sessions.each_ref().map(|session| &session.objects().get(id).unwrap().weenie);
        assert!(Arc::ptr_eq(first, second));
        let rename = ServerMessage::PublicUpdateString {
            sequence: 0,
            key: PropertyString::NAME,
            id,
            value: "Bat".into(),
        };
        sessions[0].receive_message(sessions[0].now(), &rename);
        assert_eq!(
            sessions.each_ref().map(|session| session.objects().get(id).unwrap().name()),
            ["Bat", "Rat", "Cat"]
        );
    }
}
