//! A throwaway Postgres, started from the machine's own programs.

use std::{
    env, fs,
    io::{self, PipeWriter},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use super::prerequisite;

/// Waits for the end of its input, which comes however the tests end, and then clears up.
const WATCHER: &str = r#"read -r _; "$1" stop -D "$2/data" -m immediate; rm -rf "$2""#;
const SETTINGS: &str =
    "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c max_connections=300";

pub struct Cluster {
    programs: PathBuf,
    home: Home,
    port: u16,
    password: String,
    watcher: Child,
    /// The watcher's input.
    lifeline: Option<PipeWriter>,
}

impl Cluster {
    /// A server for one test alone, which may stop or crash it. `None` means that the test is skipped.
    pub fn start() -> Option<Self> {
        prerequisite(Self::start_if_installed(), "to start a Postgres of their own (install its server)")
    }

    pub(super) fn start_if_installed() -> Option<Self> {
        let (programs, home) = (find_programs()?, Home::new()?);
        let (input, lifeline) = io::pipe().unwrap();
        let mut watcher = home.command(Path::new("/bin/sh"));
        watcher.args(["-c", WATCHER, "watcher"]).arg(programs.join("pg_ctl")).arg(&home.dir);
        let watcher = watcher.stdin(input).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let password = format!("{:x}", getrandom::u64().unwrap());
        let mut cluster = Self { programs, home, port: 0, password, watcher, lifeline: Some(lifeline) };

        fs::write(cluster.home.dir.join("password"), &cluster.password).unwrap();
        cluster.home.hand_over("password");
        let init = "-U pinfall -A password --pwfile password -E UTF8 --locale C --no-sync";
        cluster.run("initdb", init.split(' ')).unwrap();
        // Another process can take a free port before Postgres does.
        let mut launch = || {
            cluster.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            cluster.launch()
        };
        launch().or_else(|_| launch()).or_else(|_| launch()).unwrap();
        Some(cluster)
    }

    pub fn url(&self) -> String {
        format!("postgres://pinfall:{}@127.0.0.1:{}/postgres", self.password, self.port)
    }

    /// An orderly shutdown, which ends every session.
    pub fn stop(&self) {
        self.run("pg_ctl", ["stop", "-m", "fast"]).unwrap();
    }

    /// Stops with no checkpoint, so that the next start has to recover.
    pub fn crash(&self) {
        self.run("pg_ctl", ["stop", "-m", "immediate"]).unwrap();
    }

    /// Starts it again at the same URL, stopping it first if it is running.
    pub fn restart(&self) {
        if self.run("pg_ctl", ["status"]).is_ok() {
            self.stop();
        }
        self.launch().unwrap();
    }

    /// With a certificate for another host's name. Gives the authority that signed it, and one that didn't.
    pub fn start_tls(&self) -> [PathBuf; 2] {
        let server = "-keyout data/server.key -out data/server.crt -subj /CN=db.example -CA right.crt -CAkey right.key \
                      -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:db.example";
        let authority = |name| format!("-keyout {name}.key -out {name}.crt -subj /CN={name}");
        for own in [&authority("right"), &authority("wrong"), server] {
            let line = format!("req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 {own}");
            let made = self.home.command(Path::new("openssl")).args(line.split(' ')).output().unwrap();
            assert!(made.status.success(), "{made:?}");
        }
        super::query(&self.url(), "ALTER SYSTEM SET ssl = on").unwrap();
        self.restart();
        ["right.crt", "wrong.crt"].map(|name| self.home.dir.join(name))
    }

    fn launch(&self) -> Result<(), String> {
        self.run("pg_ctl", ["start", "-w", "-l", "log", "-o", &format!("-p {} {SETTINGS}", self.port)])
    }

    fn run<'a>(&self, program: &str, args: impl IntoIterator<Item = &'a str>) -> Result<(), String> {
        let mut command = self.home.command(&self.programs.join(program));
        // Holding the lifeline, it keeps the watcher from clearing up around a server that is half started.
        let lifeline = self.lifeline.as_ref().unwrap().try_clone().unwrap();
        let output = command.args(args).args(["-D", "data"]).stdin(lifeline).output().unwrap();
        output.status.success().then_some(()).ok_or_else(|| {
            let log = fs::read_to_string(self.home.dir.join("log")).unwrap_or_default();
            format!("{program} failed: {}{log}", String::from_utf8_lossy(&output.stderr))
        })
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.lifeline = None;
        let _ = self.watcher.wait();
    }
}

/// The folder that has the server's programs: from PATH, `pg_config`, Debian, Homebrew or Postgres.app.
fn find_programs() -> Option<PathBuf> {
    let on_path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let configured = Command::new("pg_config").arg("--bindir").output().ok();
    let configured = configured.map(|output| PathBuf::from(String::from_utf8_lossy(&output.stdout).trim()));
    let parents = [
        "/usr/lib/postgresql",
        "/opt/homebrew/opt",
        "/usr/local/opt",
        "/Applications/Postgres.app/Contents/Versions",
    ];
    let versions = parents.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut usual: Vec<_> = versions.map(|version| version.path().join("bin")).collect();
    usual.sort();
    let has_server =
        |dir: &PathBuf| ["initdb", "pg_ctl", "postgres"].iter().all(|name| dir.join(name).is_file());
    on_path.into_iter().chain(configured).chain(usual.into_iter().rev()).find(has_server)
}

/// The cluster's directory, and whose it is.
struct Home {
    dir: PathBuf,
    /// Postgres refuses to run as root, so root lends it this user and group.
    owner: Option<(u32, u32)>,
}

#[cfg(unix)]
impl Home {
    fn new() -> Option<Self> {
        let id = |args: &[&str]| {
            String::from_utf8(Command::new("id").args(args).output().ok()?.stdout).ok()?.trim().parse().ok()
        };
        let ids = |user| id(&["-u", user]).zip(id(&["-g", user]));
        let owner = (id(&["-u"]) == Some(0)).then(|| ids("postgres").or_else(|| ids("nobody")).unwrap());
        // Root's own temporary directory may be closed to other users.
        let parent = if owner.is_some() { "/tmp".into() } else { env::temp_dir() };
        let mut builder = tempfile::Builder::new();
        builder.prefix("pinfall-postgres-").permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let home = Self { dir: builder.tempdir_in(parent).unwrap().keep(), owner };
        home.hand_over(".");
        Some(home)
    }

    fn hand_over(&self, name: &str) {
        let (user, group) = self.owner.unzip();
        std::os::unix::fs::chown(self.dir.join(name), user, group).unwrap();
    }

    /// In a process group of its own, so that Ctrl-C doesn't reach it.
    fn command(&self, program: &Path) -> Command {
        use std::os::unix::process::CommandExt;
        let mut command = Command::new(program);
        command.current_dir(&self.dir).env("LC_ALL", "C").process_group(0);
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        command
    }
}

/// The watcher needs a Unix shell. Elsewhere, `PINFALL_TEST_POSTGRES` names the server.
#[cfg(not(unix))]
impl Home {
    fn new() -> Option<Self> {
        None
    }

    fn hand_over(&self, _: &str) {}

    fn command(&self, program: &Path) -> Command {
        Command::new(program)
    }
}
