//! An empty database, and a scratch directory to go with it.

use std::{env, fs, path::Path, sync::LazyLock};

use tempfile::TempDir;
use uuid::Uuid;

use super::{Cluster, prerequisite, query};

pub struct Db {
    dir: TempDir,
    url: String,
    schema: Option<Schema>,
}

struct Schema {
    server: String,
    name: String,
}

impl Db {
    /// Its file doesn't exist until something writes to it.
    pub fn sqlite() -> Self {
        let dir = TempDir::new().unwrap();
        Self { url: dir.path().join("pinfall.db").display().to_string(), dir, schema: None }
    }

    /// On the server in `PINFALL_TEST_POSTGRES`, or else on one that this run's tests share.
    pub fn postgres() -> Option<Self> {
        static SHARED: LazyLock<Option<Cluster>> = LazyLock::new(Cluster::start_if_installed);
        let named = env::var("PINFALL_TEST_POSTGRES").ok().filter(|url| !url.is_empty());
        let server = named.or_else(|| SHARED.as_ref().map(Cluster::url));
        prerequisite(server, "Postgres (install it, or set PINFALL_TEST_POSTGRES to a server's URL)")
            .map(Self::in_new_schema)
    }

    pub fn on(cluster: &Cluster) -> Self {
        Self::in_new_schema(cluster.url())
    }

    fn in_new_schema(server: String) -> Self {
        let name = format!("pinfall_test_{}", Uuid::now_v7().simple());
        query(&server, &format!("CREATE SCHEMA {name}")).expect("the test Postgres should take a new schema");
        let joint = if server.contains('?') { '&' } else { '?' };
        let url = format!("{server}{joint}options=-csearch_path%3D{name}");
        Self { dir: TempDir::new().unwrap(), url, schema: Some(Schema { server, name }) }
    }

    /// An empty one on the same engine.
    pub fn another(&self) -> Self {
        self.schema.as_ref().map_or_else(Self::sqlite, |schema| Self::in_new_schema(schema.server.clone()))
    }

    /// What `--db` takes.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn is_postgres(&self) -> bool {
        self.schema.is_some()
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    /// Writes a file in the scratch directory, and gives its path. Its name alone also serves in a command
    /// line. The path has forward slashes on Windows too, because a line's backslashes are escapes.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.dir().join(name);
        fs::write(&path, contents).unwrap();
        path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Runs SQL behind the program's back. See [`query`].
    pub fn sql(&self, text: &str) -> Result<Vec<Vec<String>>, String> {
        query(&self.url, text)
    }
}

impl Drop for Schema {
    fn drop(&mut self) {
        // The test may have stopped its server, or left a lock held. Neither is a reason to fail or hang.
        let _ = query(&self.server, &format!("SET lock_timeout = '5s'; DROP SCHEMA {} CASCADE", self.name));
    }
}
