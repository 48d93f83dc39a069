//! Listens for every way that the operating system asks a program to stop.

use std::{io, time::Duration};

use futures_util::{FutureExt, future::select_all};
use tokio::signal;

/// How long responses in progress may take to finish when the server stops. A write can outlast even this,
/// because closing the database waits for it. The limit is short on Windows, which ends a program five seconds
/// after its window closes or its user logs off.
pub(super) const STOP_PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 2 } else { 8 });

#[cfg(unix)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use signal::unix::{SignalKind, signal};
    let hangup = if is_under_nohup() { None } else { Some(SignalKind::hangup()) };
    let mut signals = Vec::new();
    for kind in [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hangup) {
        let mut signal = signal(kind)?;
        signals.push(async move { signal.recv().await }.boxed());
    }
    Ok(select_all(signals).map(drop))
}

/// Returns whether SIGHUP is ignored, as it is under `nohup`. A child process inherits the ignored signal, so
/// the test is whether a child survives one. Asking the system directly would need unsafe code.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|ended| ended.success())
}

#[cfg(windows)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    macro_rules! each {
        ($($kind:ident),*) => {
            [$({
                let mut signal = signal::windows::$kind()?;
                async move { signal.recv().await }.boxed()
            }),*]
        };
    }
    Ok(select_all(each!(ctrl_c, ctrl_break, ctrl_close, ctrl_logoff, ctrl_shutdown)).map(drop))
}
