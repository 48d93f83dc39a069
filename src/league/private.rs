//! The mark of an event's fields that can be erased.

/// Text that is stored apart from its event, so that it can be erased. It is `None` after erasure.
pub type Private<T> = Option<T>;
