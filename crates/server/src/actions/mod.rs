//! Actions that take time. The player walks up, turns and plays an animation, and then the change is saved. Each
//! player does one at a time, in the order asked.
//!
//! This folder knows the stages but not what any action does. A feature supplies that as an [`plan::ActionPlan`].

mod approach;
pub(crate) mod plan;
pub(crate) mod queue;
pub(crate) mod queued;
pub(crate) mod reply;
