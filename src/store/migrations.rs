//! The migrations, embedded in the program. They are listed here because sqlx's macro would compile all of sqlx
//! a second time.

use std::sync::LazyLock;

use sqlx::{
    SqlStr,
    migrate::{Migration, MigrationType, Migrator},
};

/// Lists an engine's migrations. Both engines use this one list, so that neither can lack a migration.
macro_rules! of_engine {
    ($engine:literal) => {
        [
            ("log", include_str!(concat!("../../migrations/", $engine, "/0001_log.sql"))),
            ("accounts", include_str!(concat!("../../migrations/", $engine, "/0002_accounts.sql"))),
            ("settings", include_str!(concat!("../../migrations/", $engine, "/0003_settings.sql"))),
            ("landmarks", include_str!(concat!("../../migrations/", $engine, "/0004_landmarks.sql"))),
        ]
    };
}

pub(super) static SQLITE: LazyLock<Migrator> = LazyLock::new(|| migrator(&of_engine!("sqlite")));
pub(super) static POSTGRES: LazyLock<Migrator> = LazyLock::new(|| migrator(&of_engine!("postgres")));

fn migrator(scripts: &[(&'static str, &'static str)]) -> Migrator {
    let migration = |(&(name, sql), version): (&(&'static str, _), _)| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    Migrator::with_migrations(scripts.iter().zip(1..).map(migration).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_list_is_what_sqlx_finds_in_the_folders() {
        let facts = |migrator: &Migrator| -> Vec<_> {
            migrator
                .iter()
                .map(|it| (it.version, it.description.clone(), it.checksum.clone(), it.no_tx))
                .collect()
        };
        for (listed, folder) in [(&SQLITE, "migrations/sqlite"), (&POSTGRES, "migrations/postgres")] {
            assert_eq!(facts(listed), facts(&Migrator::new(std::path::Path::new(folder)).await.unwrap()));
        }
    }
}
