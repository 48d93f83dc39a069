//! The server's log.

use std::io::{self, IsTerminal};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

/// How many log lines are buffered while the console is paused, as when text in it is selected. Later lines are
/// dropped, so that no request waits.
const LINES_KEPT: usize = 10_000;

/// Starts logging to standard error, as plain lines on a terminal and as JSON lines otherwise. Dropping the
/// guard flushes the last lines.
pub fn start_logging(level: tracing::Level) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(LINES_KEPT).finish(io::stderr());
    let log = tracing_subscriber::fmt()
        .with_writer(writer)
        .with_target(false)
        .log_internal_errors(false)
        .with_max_level(level);
    // This fails only if logging was already started.
    _ = if io::stderr().is_terminal() { log.try_init() } else { log.json().flatten_event(true).try_init() };
    guard
}
