//! Queues requests. Calculating a page occupies a processor, so it runs on a blocking thread, and only a
//! limited number run at a time.

use std::{
    sync::Arc,
    thread::available_parallelism,
    time::{Duration, Instant},
};

use axum::{
    extract::{Request, State},
    http::request::Parts,
    middleware::Next,
    response::Response,
};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout_at,
};

use super::{HttpErrorCode, Problem, Server, session::bearer_token};
use crate::app::{App, SystemError, run_blocking};

/// The most requests that may wait in each queue. Requests that wait for the same page count as one.
const MOST_WAITING: usize = 64;
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// The most public reads that run at once. Each takes one of the few connections to the database.
const MOST_AT_ONCE: usize = 4;
const FEWEST_AT_ONCE: usize = 2;
/// The most scorers' requests that run at once. A form that arrives slowly, or waits for its league's lock,
/// holds its place for all that time.
const SCORERS_AT_ONCE: usize = 128;
const MOST_STREAMS: u64 = 1000;
/// The limit on open files to ask for. Windows has no limit to raise, and macOS accepts none much higher than
/// this.
const FILES_WANTED: u64 = 65_536;

/// The queue that a read waits in. Every write uses the scorers' queue, whoever sends it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    Public,
    /// The queue for callers who have an account, so that they never wait behind a crowd.
    Office,
    /// The scorers' queue. It never refuses a request, and runs so many at once that scorers seldom wait.
    Scorers,
}

pub(super) struct Turns {
    public: WaitingLine,
    office: WaitingLine,
    scorers: Arc<Semaphore>,
    streams: Arc<Semaphore>,
}

struct WaitingLine {
    places: Semaphore,
    turns: Arc<Semaphore>,
}

/// The time at which a read-only request joined its queue.
#[derive(Clone, Copy)]
struct AskedAt(Instant);

impl Turns {
    /// Sizes the queues for this machine. Raises the limit on open files, and lets live viewers use at most
    /// half of them.
    pub(super) fn of_this_machine() -> Self {
        let files = rlimit::increase_nofile_limit(FILES_WANTED).unwrap_or(256);
        let spare_cores = available_parallelism().map_or(0, |cores| cores.get() - 1);
        Self {
            public: WaitingLine::new(spare_cores.clamp(FEWEST_AT_ONCE, MOST_AT_ONCE)),
            office: WaitingLine::new(FEWEST_AT_ONCE),
            scorers: Arc::new(Semaphore::new(SCORERS_AT_ONCE)),
            streams: Arc::new(Semaphore::new(MOST_STREAMS.min(files / 2) as usize)),
        }
    }
}

impl WaitingLine {
    fn new(at_once: usize) -> Self {
        Self { places: Semaphore::new(MOST_WAITING), turns: Arc::new(Semaphore::new(at_once)) }
    }

    async fn turn(&self, since: Instant) -> Result<OwnedSemaphorePermit, Problem> {
        let busy =
            || HttpErrorCode::Unavailable.because("many people are asking at once: try again in a moment");
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let turn = timeout_at((since + LONGEST_WAIT).into(), self.turns.clone().acquire_owned()).await;
        turn.ok().and_then(Result::ok).ok_or_else(busy)
    }
}

impl Server {
    /// Waits for the request's place in the queue, and then answers it on a blocking thread. If the caller
    /// disconnects, the work is canceled.
    pub async fn in_turn<T: Send + 'static, F: Future<Output = T> + Send + 'static>(
        &self,
        (queue, waiting_since): (Queue, Instant),
        mut request: Request,
        answer: impl FnOnce(Request) -> F,
    ) -> Result<T, Problem> {
        let is_a_read = request.method().is_safe();
        if is_a_read {
            request.extensions_mut().insert(AskedAt(Instant::now()));
        }
        let turn = match queue {
            Queue::Public if is_a_read => self.turns.public.turn(waiting_since).await?,
            Queue::Office if is_a_read => self.turns.office.turn(waiting_since).await?,
            _ => self.turns.scorers.clone().acquire_owned().await.map_err(SystemError::internal)?,
        };
        let answering = answer(request);
        Ok(run_blocking(async move {
            let _turn = turn;
            answering.await
        })
        .await)
    }

    /// Returns the `App` for a request, which lets a read share the figures that were calculated while it
    /// waited.
    pub fn app_for(&self, request: &Parts) -> App {
        self.app.clone().asked_at(request.extensions.get().map(|&AskedAt(time)| time))
    }

    /// Returns a permit to hold for as long as a streaming response lasts.
    pub fn room_for_a_stream(&self) -> Result<OwnedSemaphorePermit, Problem> {
        let full = "the server has as many live viewers as it can take: try again later";
        self.turns.streams.clone().try_acquire_owned().map_err(|_| HttpErrorCode::Unavailable.because(full))
    }
}

/// The layer that queues a route's requests. It reports its own problems as the route's `Failure` type.
pub async fn take_turns<Failure: From<Problem>>(
    State((server, queue)): State<(Server, Queue)>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    // Any bearer token earns the office's queue. An invalid token is refused as soon as it reaches the front.
    let has_token = bearer_token(request.headers()).is_some();
    let queue = if has_token && queue == Queue::Public { Queue::Office } else { queue };
    Ok(server.in_turn((queue, Instant::now()), request, |request| next.run(request)).await?)
}

#[cfg(test)]
mod tests {
    use futures_util::{FutureExt, poll};

    use super::*;

    #[tokio::test]
    async fn a_full_line_refuses_at_once_and_has_room_again_when_someone_leaves() {
        let line = WaitingLine::new(1);
        let now = Instant::now();
        let first = line.turn(now).await.unwrap();
        let mut waiting: Vec<_> = (0..MOST_WAITING).map(|_| line.turn(now).boxed()).collect();
        for turn in &mut waiting {
            assert!(poll!(turn).is_pending());
        }
        assert_eq!(line.turn(now).now_or_never().unwrap().unwrap_err().status, 503);

        waiting.clear();
        let mut next = line.turn(now).boxed();
        assert!(poll!(&mut next).is_pending());
        drop(first);
        assert!(next.await.is_ok());
    }
}
