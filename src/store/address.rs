//! The address of a database, which is a SQLite file or a Postgres server.

use std::{fmt, path::PathBuf, str::FromStr};

use super::{SystemError, postgres::PostgresAddress};

#[derive(Clone)]
pub enum Address {
    File(PathBuf),
    Postgres(Box<PostgresAddress>),
}

impl FromStr for Address {
    type Err = SystemError;

    fn from_str(text: &str) -> Result<Self, SystemError> {
        if let Some(uri) = text.strip_prefix("file:") {
            let path = uri.strip_prefix("//").unwrap_or(uri);
            // These have a special meaning to SQLite in a URI that they don't have in a file name.
            let is_plain = !path.contains(['?', '#', '%']) && !path.starts_with("file:");
            return if is_plain { path.parse() } else { Err(SystemError::BadAddress) };
        }
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(Box::new(text.parse()?))),
            // A mistyped Postgres address must not be taken for a file name, because messages would then show
            // it with its password.
            None if text.starts_with("postgres:") || text.contains("password=") => {
                Err(SystemError::BadAddress)
            }
            None if text.ends_with(":memory:") => Err(SystemError::InMemory),
            None if !text.is_empty() => Ok(Self::File(text.into())),
            _ => Err(SystemError::BadAddress),
        }
    }
}

/// Formats the address without its password.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Postgres(server) => {
                let host = server.options.get_host();
                let port = server.options.get_port();
                write!(f, "postgres://{host}:{port}/{}", server.options.get_database().unwrap_or(""))
            }
        }
    }
}
