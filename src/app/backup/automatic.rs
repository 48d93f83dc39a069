//! The backups that a server makes by itself: when it starts, each day, once writing pauses, and when it stops.

use std::time::{Duration, Instant};

use chrono::{Local, NaiveDate};
use tokio::{sync::oneshot, task::JoinHandle};

use super::BackupTrouble;
use crate::{
    app::{App, backup, erasure, run_blocking},
    store::Head,
};

/// How often the ends of the logs are polled. Polling is needed because other programs write to the same
/// database too.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_secs(10);
/// The longest that a write waits to be backed up, on an evening when writing never pauses.
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
const AFTER_A_FAILURE: Duration = Duration::from_secs(30);
/// A backup is followed by a rest this many times as long, so that a large site spends little of its time on them.
const REST_PER_BACKUP: u32 = 20;

/// A handle to the task that makes backups, which runs until `finish` is called.
pub struct AutomaticBackups {
    app: App,
    stop: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl AutomaticBackups {
    /// Backs up whatever was written since the last backup, and returns any problem with that. Call this once
    /// nothing more is being written.
    pub async fn finish(self) -> Option<BackupTrouble> {
        _ = self.stop.send(());
        _ = self.task.await;
        backup::backup_trouble(&self.app)
    }
}

/// Decides when the next backup is due.
#[derive(Default)]
struct BackupSchedule {
    /// The day of the last successful backup.
    day: Option<NaiveDate>,
    /// When the first and the last of the writes since that backup were noticed.
    unsaved: Option<(Instant, Instant)>,
    rests_until: Option<Instant>,
}

impl BackupSchedule {
    fn note_write(&mut self, now: Instant) {
        let first = self.unsaved.map_or(now, |(first, _)| first);
        self.unsaved = Some((first, now));
    }

    fn is_behind(&self, today: NaiveDate) -> bool {
        self.day != Some(today) || self.unsaved.is_some()
    }

    fn is_due(&self, now: Instant, today: NaiveDate) -> bool {
        if self.rests_until.is_some_and(|end| now < end) {
            return false;
        }
        self.day != Some(today)
            || self.unsaved.is_some_and(|(first, last)| now - last >= PAUSE || now - first >= LONGEST_WAIT)
    }

    fn note_success(&mut self, now: Instant, today: NaiveDate, took: Duration) {
        *self = Self { day: Some(today), unsaved: None, rests_until: Some(now + took * REST_PER_BACKUP) };
    }

    fn note_failure(&mut self, now: Instant, took: Duration) {
        self.rests_until = Some(now + AFTER_A_FAILURE.max(took * REST_PER_BACKUP));
    }
}

impl App {
    async fn keep_backing_up(self, mut stopping: oneshot::Receiver<()>) {
        let mut schedule = BackupSchedule::default();
        let mut seen = Vec::new();
        let mut is_stopping = false;
        loop {
            // A read error is ignored here, because every page already reports it. The next poll tries again.
            if let Ok(heads) = ends_of_logs(&self).await {
                let today = Local::now().date_naive();
                let now = Instant::now();
                if heads != seen {
                    schedule.note_write(now);
                    seen = heads;
                }
                let is_due =
                    if is_stopping { schedule.is_behind(today) } else { schedule.is_due(now, today) };
                if is_due && !seen.is_empty() {
                    if run_blocking(self.clone().back_up_and_log()).await {
                        schedule.note_success(Instant::now(), today, now.elapsed());
                    } else {
                        schedule.note_failure(Instant::now(), now.elapsed());
                    }
                }
            }
            if is_stopping {
                return;
            }
            is_stopping = tokio::time::timeout(BETWEEN_LOOKS, &mut stopping).await.is_ok();
        }
    }

    /// Makes the daily backup, logs the outcome, and returns whether it worked. A failure, such as an unplugged
    /// USB stick, is also shown in the office.
    async fn back_up_and_log(self) -> bool {
        let was_failing = matches!(backup::backup_trouble(&self), Some(BackupTrouble::Failed(_)));
        let made = backup::back_up_daily(&self).await;
        match &made {
            Ok(Some(backup)) => {
                tracing::info!(file = %backup.file.display(), "backed up");
                backup.damage.iter().for_each(|damage| tracing::error!(%damage, "a league is damaged"));
            }
            Err(error) if !was_failing => tracing::error!(%error, "the backup failed"),
            Ok(None) | Err(_) => {}
        }
        // The USB stick may have been unplugged when someone was erased.
        erasure::catch_up_on_erasures(&self).await;
        made.is_ok()
    }
}

pub fn start_backups(app: &App) -> AutomaticBackups {
    app.backup_state.news().is_automatic = true;
    let (stop, stopping) = oneshot::channel();
    AutomaticBackups {
        app: app.clone(),
        stop,
        task: tokio::spawn(app.clone().unwatched().keep_backing_up(stopping)),
    }
}

async fn ends_of_logs(app: &App) -> crate::app::Result<Vec<Head>> {
    Ok(app.store.read().await?.leagues().await?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const MONDAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 9, 7).unwrap();

    fn backed_up_at(start: Instant, took: Duration) -> BackupSchedule {
        let mut schedule = BackupSchedule::default();
        assert!(schedule.is_due(start, MONDAY));
        schedule.note_success(start, MONDAY, took);
        schedule
    }

    #[test]
    fn a_backup_is_due_once_writing_pauses_and_on_a_new_day() {
        let start = Instant::now();
        let mut schedule = backed_up_at(start, Duration::ZERO);
        assert!(!schedule.is_due(start + LONGEST_WAIT, MONDAY) && !schedule.is_behind(MONDAY));
        assert!(schedule.is_due(start + SECOND, MONDAY.succ_opt().unwrap()));

        schedule.note_write(start + SECOND);
        assert!(schedule.is_behind(MONDAY) && !schedule.is_due(start + PAUSE, MONDAY));
        assert!(schedule.is_due(start + SECOND + PAUSE, MONDAY));
    }

    #[test]
    fn writing_that_never_pauses_is_backed_up_all_the_same() {
        let start = Instant::now();
        let mut schedule = backed_up_at(start, Duration::ZERO);
        let first_due = (0..2000).find(|&seconds| {
            schedule.note_write(start + SECOND * seconds);
            schedule.is_due(start + SECOND * seconds, MONDAY)
        });
        assert_eq!(first_due, Some(15 * 60));
    }

    #[test]
    fn a_slow_backup_earns_a_long_rest_and_a_failed_one_is_tried_again() {
        let start = Instant::now();
        let mut schedule = backed_up_at(start, SECOND * 60);
        schedule.note_write(start);
        let rested = start + SECOND * 20 * 60;
        assert!(!schedule.is_due(rested - SECOND, MONDAY) && schedule.is_due(rested, MONDAY));

        schedule.note_failure(rested, Duration::ZERO);
        assert!(
            !schedule.is_due(rested + SECOND, MONDAY) && schedule.is_due(rested + AFTER_A_FAILURE, MONDAY)
        );
    }
}
