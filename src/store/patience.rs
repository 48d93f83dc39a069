//! How long a write waits for its turn.

use std::time::Duration;

/// How long a write waits for the one before it, which may be a long import or rebuild.
pub(super) const WRITE_PATIENCE: Duration = Duration::from_secs(120);
