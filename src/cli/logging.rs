//! The server's log.

use std::io::{self, IsTerminal};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

/// Kept while the console is paused, as when text in it is selected. Later ones are dropped, and no request waits.
const LINES_KEPT: usize = 10_000;

/// Plain lines for a person, and JSON lines for anything else. Dropping the guard writes the last of them.
pub fn start_logging(level: tracing::Level) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(LINES_KEPT).finish(io::stderr());
    let log = tracing_subscriber::fmt()
        .with_writer(writer)
        .with_target(false)
        .log_internal_errors(false)
        .with_max_level(level);
    // It fails only where a log was started before.
    _ = if io::stderr().is_terminal() { log.try_init() } else { log.json().flatten_event(true).try_init() };
    guard
}
