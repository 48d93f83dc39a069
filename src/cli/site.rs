//! The ways to get the web pages without running a server of your own: starting with no arguments, and the demo.

use std::{
    env,
    fs::{File, TryLockError},
    io::{self, IsTerminal},
    net::SocketAddr,
    path::PathBuf,
};

use clap::Subcommand;
use tracing::Level;

use crate::{
    app::{
        Address, App, BackupTrouble, Opening, Result, SystemError, Target,
        access::{Caller, grants, owner},
        backup::{self, automatic},
    },
    cli::{
        context::Context, example, logging::start_logging, output, reading::ReportFlags,
        service::USUAL_ADDRESS,
    },
    features,
    server::{Listening, Site},
};

const ANY_FREE_PORT: &str = "127.0.0.1:0";

#[derive(Subcommand)]
pub enum SiteCommands {
    /// Build a made-up league in a scratch database and print its standings. On a terminal, serve it too
    #[command(after_help = example("demo"))]
    Demo {
        /// Serve it here, on a terminal or not [default: any free port on this machine]
        #[arg(long, value_name = "ADDR")]
        listen: Option<String>,
    },
}

impl SiteCommands {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Demo { listen } => {
                let app = context.open_scratch().await?;
                match listen {
                    None if io::stdout().is_terminal() => demo(app, Some(ANY_FREE_PORT)).await,
                    _ => demo(app, listen.as_deref()).await,
                }
            }
        }
    }
}

async fn demo(app: &App, listen: Option<&str>) -> Result<()> {
    // We listen first, because from then on Ctrl-C no longer kills the program before it can clean up.
    let listening = match listen {
        Some(listen) => Some(Listening::on(app.clone(), listen, None).await?),
        None => None,
    };
    ReportFlags::default().show(features::record_demo(app).await?)?;
    let Some(mut listening) = listening else { return Ok(()) };
    let league = app.league(&Target::default()).await?.id.to_string();
    grants::set_public(app, &Caller::Operator, &league, true).await?;
    if listening.server.address.ip().is_loopback() {
        // Cookies ignore ports, so under the usual host name the demo would sign a secretary out of their own
        // league.
        let site = format!("http://localhost:{}", listening.server.address.port());
        listening.server.site = site.parse().map_err(SystemError::internal)?;
    }
    output::say("")?;
    serve(listening, "Try anything: nothing is kept. Ctrl-C stops the demo, and removes it.").await
}

/// Serves the pages and opens a browser. This is what runs when the program is double-clicked.
pub async fn start(context: &Context) -> Result<()> {
    let app = context.open(Opening::OrCreate).await?;
    let address = context.address()?;
    let usual = env::var("PINFALL_LISTEN").unwrap_or_else(|_| USUAL_ADDRESS.into());
    let claim = claim_file(&address);
    let is_running =
        claim.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
    let listening = match (Listening::on(app.clone(), &usual, None).await, usual.parse::<SocketAddr>()) {
        (Ok(listening), _) => listening,
        (Err(_), Ok(running)) if is_running => {
            output::say("pinfall is already running, in another window.")?;
            return let_in(app, &running.into()).await;
        }
        // The program that has the port is not known to serve this database, so it must not be sent a sign-in
        // link.
        (Err(_), Ok(_)) => {
            drop(claim);
            output::aside(format_args!("warning: another program has {usual}, so this is on another port"));
            Listening::on(app.clone(), ANY_FREE_PORT, None).await?
        }
        (Err(error), Err(_)) => return Err(error),
    };
    backup::fix_backup_folder(app, env::var_os("PINFALL_BACKUPS").map(PathBuf::from));
    output::say(format_args!("Your leagues are kept in {address}"))?;
    let backups = automatic::start_backups(app);
    let uploads = features::AutomaticUploads::start(app);
    let served = serve(listening, "Leave this window open while you work. Ctrl-C stops pinfall.").await;
    let (backup_trouble, ()) = tokio::join!(backups.finish(), uploads.finish());
    if let Some(BackupTrouble::Failed(why)) = backup_trouble {
        output::aside(format_args!("warning: the last backup failed: {why}"));
    }
    served
}

/// Opens the lock file beside the database. The process that has the usual port keeps it locked for as long as
/// it runs.
fn claim_file(address: &Address) -> Option<File> {
    let Address::File(database) = address else { return None };
    File::create(database.with_added_extension("serving")).ok()
}

/// Waits for Enter on a terminal. The window that a double click opens closes with the program, and the last
/// message would go unread.
pub fn wait_to_be_read() {
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        output::aside("Press Enter to close.");
        _ = io::stdin().read_line(&mut String::new());
    }
}

async fn serve(listening: Listening, advice: &str) -> Result<()> {
    // Only warnings and errors are logged, because a line for every request would scroll the link away.
    let _log = start_logging(Level::WARN);
    output::say(format_args!("Listening on {}", listening.server.site))?;
    let_in(&listening.server.app, &listening.server.site).await?;
    output::say(advice)?;
    listening.serve(super::service::routes).await;
    Ok(())
}

/// Prints a link that signs the user in and goes on to their league or the home page, and opens it in a
/// browser.
async fn let_in(app: &App, site: &Site) -> Result<()> {
    let (next, owners_next) = match &app.leagues().await?[..] {
        [only] => (format!("/leagues/{}", only.id), format!("/leagues/{}/office", only.id)),
        _ => ("/".into(), "/".into()),
    };
    let link = match owner::double_click_link(app).await? {
        Some(secret) => {
            let link = format!("{}?next={owners_next}", site.link(&secret));
            output::say(format_args!("If no browser opens, use this link. It signs you in, once:\n{link}"))?;
            link
        }
        None => {
            let link = format!("{site}/sign-in?next={next}");
            output::say(
                "Whoever set pinfall up has stepped down, so sign in with your own name and password.",
            )?;
            output::say("If you have forgotten it, run: pinfall account reset NAME")?;
            output::say(format_args!("If no browser opens, use this address:\n{link}"))?;
            link
        }
    };
    // The link is already printed, in case no browser opens.
    _ = match env::var("BROWSER") {
        Ok(browser) => open::with_detached(link, browser),
        Err(_) => open::that_detached(link),
    };
    Ok(())
}
