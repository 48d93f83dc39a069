//! Runs CPU-heavy work on its own thread, so that the threads which accept requests stay free.

use std::{future::pending, panic::resume_unwind, thread};

use tokio::{runtime::Handle, sync::oneshot, task::spawn_blocking};

/// Runs `work` on a blocking thread. If the returned future is dropped, the work is canceled at its next
/// `await`.
pub async fn run_blocking<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    let (_is_wanted, is_abandoned) = oneshot::channel::<()>();
    let thread = spawn_blocking(|| {
        Handle::current().block_on(async {
            tokio::select! {
                biased;
                _ = is_abandoned => None,
                done = work => Some(done),
            }
        })
    });
    match thread.await {
        Ok(Some(done)) => done,
        Err(failure) if failure.is_panic() => resume_unwind(failure.into_panic()),
        // This happens only when the program is exiting.
        Ok(None) | Err(_) => pending().await,
    }
}

/// Runs two closures in parallel. It is for calculating a season before and after a change, while a user waits
/// for the result.
pub(super) fn side_by_side<T: Send>(one: impl FnOnce() -> T + Send, other: impl FnOnce() -> T) -> (T, T) {
    thread::scope(|scope| {
        let one = scope.spawn(one);
        let other = other();
        (one.join().unwrap_or_else(|panic| resume_unwind(panic)), other)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn busy_work_holds_up_no_other_task() {
        let (release, released) = std::sync::mpsc::channel();
        let (began, has_begun) = oneshot::channel();
        let busy = tokio::spawn(run_blocking(async move {
            began.send(()).unwrap();
            released.recv().unwrap()
        }));
        has_begun.await.unwrap();
        release.send(7).unwrap();
        assert_eq!(busy.await.unwrap(), 7);
    }

    #[tokio::test]
    async fn abandoned_work_is_dropped() {
        let ((began, has_begun), (held, is_dropped)) = (oneshot::channel(), oneshot::channel::<()>());
        let caller = tokio::spawn(run_blocking(async move {
            let _held = held;
            began.send(()).unwrap();
            pending::<()>().await;
        }));
        has_begun.await.unwrap();
        caller.abort();
        assert!(is_dropped.await.is_err());
    }
}
