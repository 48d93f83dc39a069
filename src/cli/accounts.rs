//! The commands for accounts, roles and API tokens. They ask for no password, because whoever can run them
//! already has access to the database.

use clap::Subcommand;

use super::{Context, example, output, reading::ReportFlags};
use crate::{
    app::{
        App, Opening, Result, SystemError,
        access::{
            AddAccount, Caller, GrantRole, HandOver, HandedOver, Profile, Secret, Token, accounts, grants,
            tokens,
        },
    },
    reports::{Document, Table, row},
    server::{Domain, Site},
};

#[derive(clap::Args)]
pub struct Accounts {
    #[command(subcommand)]
    command: AccountCommands,
    /// The server's address, for the links that are printed
    #[arg(long, global = true, env = "PINFALL_URL", default_value = "http://127.0.0.1:8300")]
    url: Site,
    /// The server's domain, which stands for --url https://NAME
    #[arg(long, global = true, env = "PINFALL_DOMAIN", value_name = "NAME")]
    domain: Option<Domain>,
}

#[derive(Subcommand)]
enum AccountCommands {
    /// List the accounts and their roles
    #[command(after_help = example("account list"))]
    List(ReportFlags),
    #[command(after_help = example("account add \"Pat Moreau\" --administrator"))]
    Add(AddAccount),
    /// Take an account's password away, end its sessions, and make a one-time link
    #[command(after_help = example("account reset \"Pat Moreau\""))]
    Reset {
        account: String,
        /// Set the password to a line from standard input, in place of making a link
        #[arg(long)]
        password_stdin: bool,
    },
    /// Remove an account, with its roles and tokens
    #[command(after_help = example("account remove \"Pat Moreau\""))]
    Remove { account: String },
    /// Make an account an administrator
    #[command(after_help = example("account promote \"Pat Moreau\""))]
    Promote { account: String },
    /// Make an administrator an ordinary account
    #[command(after_help = example("account demote \"Pat Moreau\""))]
    Demote { account: String },
    /// Let an account start and load leagues of its own, as their secretary
    #[command(after_help = example("account allow-leagues \"Ada Okafor\""))]
    AllowLeagues { account: String },
    /// Stop an account from starting more leagues. It keeps those that it has
    #[command(after_help = example("account forbid-leagues \"Ada Okafor\""))]
    ForbidLeagues { account: String },
    #[command(after_help = example("account grant \"Ben Ito\" scorer --team \"Alley Oops\" --invite"))]
    Grant(GrantRole),
    /// Take away an account's roles in the league
    #[command(after_help = example("account revoke \"Ben Ito\""))]
    Revoke { account: String },
    #[command(after_help = example("account hand-over \"Ada Okafor\" --invite"))]
    HandOver(HandOver),
    /// Let anyone see the league, but for member numbers, contact details and reasons
    #[command(after_help = example("account make-public"))]
    MakePublic,
    /// Let only the league's secretaries and scorers see it
    #[command(after_help = example("account make-private"))]
    MakePrivate,
    /// Let search engines list the league's public pages, and those that are saved from now on
    #[command(after_help = example("account allow-indexing"))]
    AllowIndexing,
    /// Ask search engines to leave the league's pages out, as they are at first
    #[command(after_help = example("account forbid-indexing"))]
    ForbidIndexing,
    /// Make, list and revoke API tokens
    #[command(subcommand, after_help = example("account token create \"Ben Ito\" \"Lanes 3-4\""))]
    Token(Tokens),
}

#[derive(Subcommand)]
enum Tokens {
    /// Print a new token, which can do all that its account can
    #[command(after_help = example("account token create \"Ben Ito\" \"Lanes 3-4\""))]
    Create {
        account: String,
        /// What it is for
        label: String,
    },
    /// List an account's tokens
    #[command(after_help = example("account token list \"Ben Ito\""))]
    List {
        account: String,
        #[command(flatten)]
        flags: ReportFlags,
    },
    /// Revoke a token, by its id in the list
    #[command(after_help = example("account token revoke \"Ben Ito\" 7"))]
    Revoke { account: String, id: i64 },
}

impl Accounts {
    pub async fn run(self, context: &Context) -> Result<()> {
        let opening = if matches!(self.command, AccountCommands::Add(_)) {
            Opening::OrCreate
        } else {
            Opening::Existing
        };
        let app = context.open(opening).await?;
        let caller = &Caller::Operator;
        let target = context.target();
        let league = async || app.league(&target).await.map(|league| league.id.to_string());
        let link = match self.command {
            AccountCommands::List(flags) => {
                return flags.show_as_it_is(accounts(accounts::accounts(app, caller).await?));
            }
            AccountCommands::Token(command) => return command.run(app).await,
            AccountCommands::Add(new) => Some(accounts::add_account(app, caller, &new).await?),
            AccountCommands::Reset { account, password_stdin: false } => {
                Some(accounts::reset_account(app, caller, &account).await?)
            }
            AccountCommands::Reset { account, .. } => {
                accounts::set_password(app, caller, &account, &password()?).await.map(no_link)?
            }
            AccountCommands::Remove { account } => {
                accounts::remove_account(app, caller, &account).await.map(no_link)?
            }
            AccountCommands::Promote { account } => {
                accounts::set_administrator(app, caller, &account, true).await.map(no_link)?
            }
            AccountCommands::Demote { account } => {
                accounts::set_administrator(app, caller, &account, false).await.map(no_link)?
            }
            AccountCommands::AllowLeagues { account } => {
                accounts::allow_leagues(app, caller, &account, true).await.map(no_link)?
            }
            AccountCommands::ForbidLeagues { account } => {
                accounts::allow_leagues(app, caller, &account, false).await.map(no_link)?
            }
            AccountCommands::Grant(role) => {
                grants::grant(app, caller, &league().await?, target.season.clone(), &role).await?
            }
            AccountCommands::Revoke { account } => {
                grants::revoke(app, caller, &league().await?, &account).await.map(no_link)?
            }
            AccountCommands::HandOver(to) => {
                let HandedOver { link, is_finished } =
                    grants::hand_over(app, caller, &league().await?, &to).await?;
                if !is_finished {
                    output::aside(format_args!(
                        "{} is a secretary too, and nobody has lost their access yet. Once they have chosen a password, \
                         run this command again to finish.",
                        to.account
                    ));
                    if link.is_none() {
                        return Ok(());
                    }
                }
                link
            }
            AccountCommands::AllowIndexing => {
                grants::set_indexing(app, caller, &league().await?, true).await.map(no_link)?
            }
            AccountCommands::ForbidIndexing => {
                grants::set_indexing(app, caller, &league().await?, false).await.map(no_link)?
            }
            AccountCommands::MakePublic => {
                grants::set_public(app, caller, &league().await?, true).await.map(no_link)?
            }
            AccountCommands::MakePrivate => {
                grants::set_public(app, caller, &league().await?, false).await.map(no_link)?
            }
        };
        let Some(link) = link else { return output::say("Done.") };
        output::aside("This link signs the account in once, within a week, to choose a password:");
        output::say(self.domain.map_or(self.url, |domain| domain.site()).link(&link))
    }
}

impl Tokens {
    async fn run(self, app: &App) -> Result<()> {
        let caller = &Caller::Operator;
        match self {
            Self::Create { account, label } => {
                output::say(tokens::create_token(app, caller, &account, &label).await?.token.reveal())
            }
            Self::List { account, flags } => {
                flags.show_as_it_is(tokens(tokens::tokens(app, caller, &account).await?))
            }
            Self::Revoke { account, id } => {
                tokens::revoke_token(app, caller, &account, id).await?;
                output::say("Done.")
            }
        }
    }
}

fn no_link((): ()) -> Option<Secret> {
    None
}

fn password() -> Result<Secret> {
    let line = std::io::stdin().lines().next().transpose().map_err(SystemError::file("standard input"))?;
    Ok(line.unwrap_or_default().into())
}

/// Builds the table of accounts, with a row for each role and one for each account that has no role.
fn accounts(profiles: Vec<Profile>) -> Document {
    let mut table = Table::new(["account", "password", "role", "league", "season", "team"]);
    for Profile { name, administrator, starts_leagues, has_password, roles } in profiles {
        let password = if has_password { "set" } else { "none" };
        if starts_leagues {
            table.push(row![&name, password, "starts leagues"]);
        }
        if administrator || (roles.is_empty() && !starts_leagues) {
            let role = if administrator { Some("administrator") } else { None };
            table.push(row![&name, password, role]);
        }
        for role in roles {
            table.push(row![&name, password, role.role.name(), role.league, role.season, role.team]);
        }
    }
    Document::new("Accounts").with(table)
}

fn tokens(tokens: Vec<Token>) -> Document {
    let mut table = Table::new(["id", "label", "created"]);
    tokens
        .into_iter()
        .for_each(|token| table.push(row![token.id, token.label, token.created_at.date_naive()]));
    Document::new("API tokens").with(table)
}
