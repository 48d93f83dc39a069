//! A scratch database, with pinfall and the engine's own shell pointed at it.

use std::{env, fs, path::PathBuf, process::Command};

use tempfile::TempDir;

use crate::{
    measure::output,
    season::{self, TEAMS},
};

pub const LEAGUE: &str = "Made-up";

#[derive(Clone)]
pub enum Engine {
    Sqlite,
    /// The server's URL.
    Postgres(String),
}

pub struct Database {
    pub engine: Engine,
    pub url: String,
    /// Under target/, because the system's temporary folder may be in memory, where nothing is durable.
    folder: TempDir,
    schema: String,
}

impl Engine {
    pub fn available() -> Vec<Self> {
        let Ok(url) = env::var("PINFALL_BENCH_POSTGRES") else {
            println!("Postgres is left out: set PINFALL_BENCH_POSTGRES to a server's URL.");
            return vec![Self::Sqlite];
        };
        let durability = output(psql(&url).args(["-c", "SHOW fsync", "-c", "SHOW synchronous_commit"]));
        assert_eq!(durability, "on\non", "the server must have fsync and synchronous_commit on");
        vec![Self::Sqlite, Self::Postgres(url)]
    }

    pub fn name(&self) -> &'static str {
        if matches!(self, Self::Sqlite) { "sqlite" } else { "postgres" }
    }
}

fn psql(url: &str) -> Command {
    let mut psql = Command::new("psql");
    psql.args([url, "-XqAt", "-v", "ON_ERROR_STOP=1"]);
    psql
}

impl Database {
    pub fn empty(engine: &Engine) -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let schema = format!("pinfall_bench_{}", uuid::Uuid::now_v7().simple());
        let url = match engine {
            Engine::Sqlite => folder.path().join("pinfall.db").display().to_string(),
            Engine::Postgres(server) => {
                output(psql(server).args(["-c", &format!("CREATE SCHEMA {schema}")]));
                format!(
                    "{server}{}options=-csearch_path%3D{schema}",
                    if server.contains('?') { '&' } else { '?' }
                )
            }
        };
        Self { engine: engine.clone(), url, folder, schema }
    }

    /// One league, with this many full seasons.
    pub fn with_seasons(engine: &Engine, seasons: usize) -> Self {
        let database = Self::empty(engine);
        (1..=seasons).for_each(|season| database.add_season(LEAGUE, season, season::WEEKS));
        database.settle();
        database
    }

    pub fn add_season(&self, league: &str, season: usize, weeks_bowled: usize) {
        output(
            self.pinfall(&["league", "create"]).arg(self.file("rules.toml", &season::rules(league, season))),
        );
        let scores = (weeks_bowled > 0).then(|| ("scores", season::scores(TEAMS, season, weeks_bowled)));
        for (sheet, text) in
            [("roster", season::roster(TEAMS)), ("schedule", season::schedule(TEAMS, season))]
                .into_iter()
                .chain(scores)
        {
            output(self.pinfall(&["--league", league, "import", sheet]).arg(self.file("sheet.csv", &text)));
        }
    }

    /// Does now what Postgres would otherwise start on in the middle of a measurement.
    pub fn settle(&self) {
        if matches!(self.engine, Engine::Postgres(_)) {
            output(&mut self.shell("VACUUM ANALYZE events, entries, view_games"));
        }
    }

    pub fn pinfall(&self, arguments: &[&str]) -> Command {
        let mut pinfall = Command::new(env!("CARGO_BIN_EXE_pinfall"));
        pinfall.env("PINFALL_DB", &self.url).args(arguments);
        pinfall
    }

    /// `sqlite3` or `psql`, running one statement.
    pub fn shell(&self, statement: &str) -> Command {
        let mut shell = match self.engine {
            Engine::Sqlite => Command::new("sqlite3"),
            Engine::Postgres(_) => psql(&self.url),
        };
        match self.engine {
            Engine::Sqlite => {
                shell.args(["-bail", "-cmd", "PRAGMA synchronous = FULL", &self.url, statement])
            }
            Engine::Postgres(_) => shell.args(["-c", statement]),
        };
        shell
    }

    pub fn number(&self, query: &str) -> u64 {
        output(&mut self.shell(query)).parse().unwrap()
    }

    pub fn bytes(&self) -> u64 {
        match self.engine {
            Engine::Sqlite => fs::metadata(&self.url).unwrap().len(),
            Engine::Postgres(_) => {
                self.number("SELECT sum(pg_total_relation_size(quote_ident(tablename))) FROM pg_tables WHERE schemaname = current_schema()")
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Engine::Postgres(server) = &self.engine {
            output(psql(server).args(["-c", &format!("DROP SCHEMA {} CASCADE", self.schema)]));
        }
    }
}
