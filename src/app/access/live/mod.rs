//! Follows a league's log as it grows. The log is the only source, so it doesn't matter which process wrote an
//! entry, and a viewer who falls behind or reconnects just reads on from where they were.

mod change;
mod follower;
mod viewer;

pub use change::{LiveChange, Update};
pub(in crate::app) use follower::Followers;
pub use viewer::{Viewer, WhichMatch};
