//! Connects to a Postgres server, with the security that its address asks for and a timeout on every wait.

use std::{
    env, io,
    path::PathBuf,
    str::FromStr,
    sync::{
        LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use sqlx::{
    ConnectOptions, Connection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions, PgSslMode},
};

use super::SystemError;

const USUAL_PATIENCE: Duration = Duration::from_secs(30);
/// The timeout for connecting, unless the address gives `connect_timeout`.
const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
/// The pool pings a connection when it is returned, so a connection that was idle for less than this needs no
/// second ping.
const TRUSTED_IDLE: Duration = Duration::from_millis(100);

/// How long the server may take over one answer before the connection counts as lost.
pub(super) static PATIENCE: LazyLock<Duration> = LazyLock::new(|| patience().unwrap_or(USUAL_PATIENCE));
static HAS_MET_SILENCE: AtomicBool = AtomicBool::new(false);

/// The SQL that begins a write. It sets server-side timeouts, which free a league from a writer that has
/// stopped responding. They are set for this transaction only, which also works through a connection pooler,
/// and only if they aren't already configured.
pub(super) static BEGIN_WRITE: LazyLock<String> = LazyLock::new(|| {
    let idle = PATIENCE.as_millis();
    let lock = PATIENCE.as_millis() * 2 / 3;
    let unless_set = |name, limit| {
        format!("SELECT set_config('{name}', '{limit}', true) WHERE current_setting('{name}') = '0'")
    };
    format!(
        "BEGIN ISOLATION LEVEL READ COMMITTED; {}; {}",
        unless_set("lock_timeout", lock),
        unless_set("idle_in_transaction_session_timeout", idle)
    )
});

#[derive(Clone)]
pub struct PostgresAddress {
    pub(super) options: PgConnectOptions,
    connect_patience: Duration,
    /// The only certificate authority that may sign the server's certificate. sqlx trusts it in addition to the
    /// system's authorities, so the caller must hide the system's.
    pub only_root: Option<PathBuf>,
}

impl FromStr for PostgresAddress {
    type Err = SystemError;

    fn from_str(text: &str) -> Result<Self, SystemError> {
        patience()?;
        // The parser's error is discarded because its message could repeat the password.
        let mut options: PgConnectOptions = text.parse().map_err(|_| SystemError::BadAddress)?;
        let query = text.split_once('?').map_or("", |(_, query)| query);
        let pairs: Vec<(String, String)> =
            serde_urlencoded::from_str(query).map_err(|_| SystemError::BadAddress)?;
        let mut root = env::var_os("PGSSLROOTCERT").map(PathBuf::from);
        let mut connect_patience = CONNECT_PATIENCE;
        for (name, value) in pairs {
            match (name.as_str(), value.parse()) {
                ("sslrootcert" | "ssl-root-cert" | "ssl-ca", _) => root = Some(value.into()),
                ("connect_timeout", Ok(seconds @ 1..=3600)) => {
                    connect_patience = Duration::from_secs(seconds)
                }
                _ if is_honored(&name, &value) => {}
                _ if name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte)) => {
                    return Err(SystemError::UnknownParameter(name));
                }
                _ => return Err(SystemError::BadAddress),
            }
        }
        // As in psql, `require` together with a root certificate means `verify-ca`.
        if root.is_some() && matches!(options.get_ssl_mode(), PgSslMode::Require) {
            options = options.ssl_mode(PgSslMode::VerifyCa);
        }
        let verifies = matches!(options.get_ssl_mode(), PgSslMode::VerifyCa | PgSslMode::VerifyFull);
        let only_root = if verifies { root } else { None };
        only_root.iter().try_for_each(|root| root.metadata().map(drop).map_err(SystemError::file(root)))?;
        Ok(Self { options: options.disable_statement_logging(), connect_patience, only_root })
    }
}

/// Returns whether a connection parameter will take effect: either sqlx reads it, or it asks for what sqlx does
/// anyway.
fn is_honored(name: &str, value: &str) -> bool {
    match name {
        "host" | "hostaddr" | "port" | "dbname" | "user" | "password" | "application_name" | "options" => {
            true
        }
        "sslmode"
        | "ssl-mode"
        | "sslcert"
        | "ssl-cert"
        | "sslkey"
        | "ssl-key"
        | "statement-cache-capacity" => true,
        "channel_binding" | "gssencmode" => ["prefer", "disable"].contains(&value),
        "client_encoding" => ["utf8", "utf-8"].contains(&value.to_ascii_lowercase().as_str()),
        "target_session_attrs" => value == "any",
        "connect_timeout" => value == "0",
        _ => name.starts_with("options[") && name.ends_with(']'),
    }
}

fn patience() -> Result<Duration, SystemError> {
    match env::var("PINFALL_PATIENCE").ok().filter(|text| !text.is_empty()).map(|text| text.parse()) {
        None => Ok(USUAL_PATIENCE),
        Some(Ok(seconds @ 1..=3600)) => Ok(Duration::from_secs(seconds)),
        Some(_) => Err(SystemError::internal("PINFALL_PATIENCE must be a number of seconds, from 1 to 3600")),
    }
}

impl PostgresAddress {
    /// Creates the connection pool. No connection is opened until the pool is first used.
    pub(super) fn pool(&self) -> PgPool {
        let ping_patience = self.connect_patience / 5;
        PgPoolOptions::new()
            .max_connections(16)
            .acquire_timeout(self.connect_patience)
            .test_before_acquire(false)
            .before_acquire(move |connection, use_so_far| {
                Box::pin(async move {
                    if use_so_far.idle_for > TRUSTED_IDLE {
                        within(ping_patience, connection.ping()).await?;
                    }
                    Ok(true)
                })
            })
            // The pool's own ping has no timeout, so an unresponsive connection would keep its place in the
            // pool, and its locks.
            .after_release(move |connection, _| {
                Box::pin(async move {
                    if HAS_MET_SILENCE.load(Ordering::Relaxed) {
                        within(ping_patience, connection.ping()).await?;
                    }
                    Ok(true)
                })
            })
            .connect_lazy_with(self.options.clone())
    }
}

/// Waits for the server's answer, with a timeout. Every wait for the server goes through this function.
pub(super) async fn answered<T>(asked: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    within(*PATIENCE, asked).await
}

async fn within<T>(patience: Duration, asked: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    tokio::time::timeout(patience, asked).await.unwrap_or_else(|_| {
        HAS_MET_SILENCE.store(true, Ordering::Relaxed);
        Err(io::Error::new(io::ErrorKind::TimedOut, format!("no answer in {patience:?}")).into())
    })
}
