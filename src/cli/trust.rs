//! Makes the process trust only the certificate authority that a Postgres address names.
//!
//! sqlx adds `sslrootcert` to the system's authorities, so any public certificate would be accepted as the
//! server's. The system's authorities are read from `SSL_CERT_FILE` if that is set, and safe code can set the
//! variable only for a new process.

use std::{env, io, path::Path, process::Command};

use crate::app::{Address, SystemError};

const FILE: &str = "SSL_CERT_FILE";
const FOLDER: &str = "SSL_CERT_DIR";

/// Runs the program again with only the named authority trusted. Returns `Ok` only if the address names none,
/// or if this process already trusts no other.
pub fn narrow_to(address: &Address) -> Result<(), SystemError> {
    let Address::Postgres(server) = address else { return Ok(()) };
    match &server.only_root {
        Some(root)
            if env::var_os(FILE).as_deref() != Some(root.as_os_str()) || env::var_os(FOLDER).is_some() =>
        {
            run_again(root).map_err(SystemError::file(root))
        }
        _ => Ok(()),
    }
}

fn run_again(root: &Path) -> io::Result<()> {
    let mut again = Command::new(env::current_exe()?);
    again.args(env::args_os().skip(1)).env(FILE, root).env_remove(FOLDER);
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut again));
    #[cfg(not(unix))]
    std::process::exit(again.status()?.code().unwrap_or(1))
}
