//! A cache that shares calculated values between callers.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::{Duration, Instant},
};

use quick_cache::{Weighter, unsync::Cache};

/// A sizing hint for the cache's tables. It is not a limit.
const USUAL_ITEMS: usize = 64;
/// The memory that even an empty value takes.
const LEAST_BYTES: usize = 500;

/// A cache in which each value has a stamp, such as the log's hash, that stands for everything the value was
/// calculated from.
pub struct SharedCache<Key, Stamp, Value> {
    kept: Mutex<Cache<Key, CacheEntry<Stamp, Value>, ByBytes>>,
    makers: Mutex<HashMap<Key, Weak<tokio::sync::Mutex<()>>>>,
    life: Duration,
}

pub struct Made<Stamp, Value> {
    pub value: Value,
    /// The value's stamp. A value without one is given only to the callers that were waiting for it.
    pub stamp: Option<Stamp>,
    /// The value's approximate size.
    pub bytes: usize,
}

struct CacheEntry<Stamp, Value> {
    made: Made<Stamp, Value>,
    begun: Instant,
}

#[derive(Clone)]
struct ByBytes;

impl<Key, Stamp, Value> Weighter<Key, CacheEntry<Stamp, Value>> for ByBytes {
    fn weight(&self, _: &Key, kept: &CacheEntry<Stamp, Value>) -> u64 {
        (LEAST_BYTES + kept.made.bytes) as u64
    }
}

impl<Key: Clone + Eq + Hash, Stamp: PartialEq, Value: Clone> SharedCache<Key, Stamp, Value> {
    pub fn new(most_bytes: u64, life: Duration) -> Self {
        let kept = Cache::with_weighter(USUAL_ITEMS, most_bytes, ByBytes).into();
        Self { kept, makers: Mutex::default(), life }
    }

    /// Returns the cached value, or calculates it with `make`. Only one caller calculates a key at a time. The
    /// others accept a value that has their stamp, or one whose calculation began after they `asked` and so has
    /// missed nothing. Many callers therefore share the work even while every ball changes the stamp.
    pub async fn get_or_make<Failure>(
        &self,
        key: Key,
        stamp: &Stamp,
        asked: Instant,
        make: impl Future<Output = Result<Made<Stamp, Value>, Failure>>,
    ) -> Result<Value, Failure> {
        if let Some(value) = self.get(&key, stamp) {
            return Ok(value);
        }
        let _making = self.maker_of(&key).lock_owned().await;
        if let Some(value) = self.get(&key, stamp).or_else(|| self.get_if(&key, |kept| kept.begun > asked)) {
            return Ok(value);
        }
        let begun = Instant::now();
        let made = make.await?;
        let value = made.value.clone();
        self.keep(key, made, begun);
        Ok(value)
    }

    pub fn get(&self, key: &Key, stamp: &Stamp) -> Option<Value> {
        self.get_if(key, |kept| kept.made.stamp.as_ref() == Some(stamp) && kept.begun.elapsed() < self.life)
    }

    fn get_if(&self, key: &Key, is_good: impl Fn(&CacheEntry<Stamp, Value>) -> bool) -> Option<Value> {
        lock(&self.kept).get(key).filter(|kept| is_good(kept)).map(|kept| kept.made.value.clone())
    }

    fn keep(&self, key: Key, made: Made<Stamp, Value>, begun: Instant) {
        // The old value is dropped outside the lock, because dropping a season takes milliseconds.
        let _replaced = lock(&self.kept).peek(&key).map(|kept| kept.made.value.clone());
        lock(&self.kept).insert(key, CacheEntry { made, begun });
    }

    fn maker_of(&self, key: &Key) -> Arc<tokio::sync::Mutex<()>> {
        let mut makers = lock(&self.makers);
        makers.retain(|_, maker| maker.strong_count() > 0);
        let maker = makers.get(key).and_then(Weak::upgrade).unwrap_or_default();
        makers.insert(key.clone(), Arc::downgrade(&maker));
        maker
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use futures_util::{FutureExt, future::join_all};

    use super::*;

    /// Each value is the number of values that had been made by then.
    struct Counting {
        memo: SharedCache<u32, u32, u32>,
        made: Cell<u32>,
    }

    impl Counting {
        fn new(life: Duration) -> Self {
            Self { memo: SharedCache::new(100_000, life), made: Cell::new(0) }
        }

        async fn ask(&self, key: u32, stamp: u32) -> u32 {
            let make = async {
                tokio::task::yield_now().await;
                self.made.set(self.made.get() + 1);
                Ok::<_, ()>(Made { value: self.made.get(), stamp: Some(stamp), bytes: 9_500 })
            };
            self.memo.get_or_make(key, &stamp, Instant::now(), make).await.unwrap()
        }
    }

    #[tokio::test]
    async fn a_value_is_made_once_for_each_stamp_while_it_lives() {
        let counting = Counting::new(Duration::MAX);
        assert_eq!(join_all([1, 1, 1].map(|stamp| counting.ask(0, stamp))).await, [1, 1, 1]);
        assert_eq!([counting.ask(0, 1).await, counting.ask(0, 2).await, counting.ask(9, 2).await], [1, 2, 3]);

        let brief = Counting::new(Duration::ZERO);
        assert_eq!([brief.ask(0, 1).await, brief.ask(0, 1).await], [1, 2]);
    }

    #[tokio::test]
    async fn those_who_wait_share_the_next_value_and_never_get_one_begun_before_they_asked() {
        let counting = Counting::new(Duration::MAX);
        assert_eq!(join_all([1, 2, 3, 4].map(|stamp| counting.ask(0, stamp))).await, [1, 2, 2, 2]);
    }

    #[tokio::test]
    async fn a_maker_who_hangs_up_leaves_it_to_the_next() {
        let counting = Counting::new(Duration::MAX);
        assert_eq!(counting.ask(0, 1).now_or_never(), None);
        assert_eq!(counting.ask(0, 1).await, 1);
    }

    #[tokio::test]
    async fn it_keeps_no_more_than_it_has_room_for() {
        let counting = Counting::new(Duration::MAX);
        for key in 0..100 {
            counting.ask(key, 1).await;
        }
        let kept = (0..100).filter_map(|key| counting.memo.get(&key, &1)).count();
        assert!((1..=10).contains(&kept), "{kept}");
    }
}
