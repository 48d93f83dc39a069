//! Helps the secretary send out the standings sheet. pinfall sends no mail itself: it provides the addresses,
//! and a message for the secretary's own mail program.

use async_trait::async_trait;
use mail_builder::{MessageBuilder, headers::raw::Raw};
use serde::Deserialize;

use crate::{
    app::{App, Audience, Query, ReadContext, Result, Snapshot, SystemError},
    features::standings::StandingsSheet,
    league::{Person, Team, contact, names, refuse},
    projections::{Figures, bowlers::substitutes},
    reports::{
        Document, Format, Paper, Table,
        cells::{self, bowler_cell, team_cell},
        render, row,
        words::file_stem,
    },
};

/// The e-mail addresses of this season's bowlers, or of its captains
#[derive(Debug, Clone, Copy, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Addresses {
    /// Only the captains'
    #[arg(long)]
    pub captains: bool,
}

/// Someone who should get the standings sheet. `person` is `None` for a team that has no captain.
pub struct Recipient<'a> {
    pub person: Option<&'a Person>,
    pub team: Option<&'a Team>,
    pub emails: Vec<String>,
}

#[async_trait]
impl Query for Addresses {
    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        let snapshot = private_snapshot(app, read_context).await?;
        let figures = snapshot.figures();
        let mut table = Table::new(["bowler", "team", "email:E-mail"]);
        for Recipient { person, team, emails } in self.recipients(figures) {
            let team = team.map(|team| team_cell(figures, team.id));
            table.push(row![
                person.map(|it| bowler_cell(figures, it.id)),
                team,
                contact::joined(emails.iter().map(String::as_str))
            ]);
        }
        Ok(cells::document(figures, if self.captains { "The captains' addresses" } else { "Addresses" })
            .with(table))
    }
}

impl Addresses {
    /// Returns the bowlers on the rosters for the next night and then the substitutes, or only the captains if
    /// `captains` is set.
    pub fn recipients<'a>(self, figures: &Figures<'a>) -> Vec<Recipient<'a>> {
        let season = figures.season;
        let people = figures.people();
        let week = figures.next_week();
        let recipient = |person: Option<&'a Person>, team| {
            let text = person.and_then(|person| people.personal_details(person).email).unwrap_or_default();
            Recipient { person, team, emails: contact::emails(&text).map(String::from).collect() }
        };
        let teams = season.teams_by_number().into_iter().filter(|team| team.plays_in(week));
        if self.captains {
            return teams.map(|team| recipient(season.captain(people, team.id, week), Some(team))).collect();
        }
        let regulars = teams.flat_map(|team| {
            season.roster(people, team.id, week).into_iter().map(move |it| (it, Some(team)))
        });
        let everyone = regulars.chain(substitutes(figures, week).into_iter().map(|person| (person, None)));
        everyone
            .filter(|(person, _)| !person.erased)
            .map(|(person, team)| recipient(Some(person), team))
            .collect()
    }

    /// Returns the recipients' addresses without duplicates, which occur when a couple shares an address.
    pub fn emails(self, figures: &Figures<'_>) -> Vec<String> {
        let mut emails: Vec<_> = self.recipients(figures).into_iter().flat_map(|it| it.emails).collect();
        emails.sort_by_cached_key(|email| names::key(email));
        emails.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        emails
    }
}

/// Returns an unsent e-mail with the standings sheet attached. The addresses go in Bcc, so that no bowler
/// sees another's.
pub async fn message(
    app: &App,
    read_context: &ReadContext,
    to: Addresses,
    paper: Option<Paper>,
) -> Result<Vec<u8>> {
    let snapshot = private_snapshot(app, read_context).await?;
    let figures = snapshot.figures();
    let sheet = app.ask(read_context, &StandingsSheet::default()).await?;
    let link =
        sheet.address.as_ref().map(|address| format!("They are also at {address}\n")).unwrap_or_default();
    let week = figures.current_week();
    let league = &figures.league.name;
    let through = cells::through(figures, week);
    let announcement =
        cells::announcement(figures, week).map(|text| format!("\n{text}\n")).unwrap_or_default();
    let mut message = MessageBuilder::new()
        .header("X-Unsent", Raw::new("1"))
        .subject(format!("{league}: standings {through}"))
        .text_body(format!("The standings of {league} {through} are attached.\n{link}{announcement}"))
        .attachment(
            Format::Pdf.content_type(),
            format!("{}.pdf", file_stem(sheet.file_name.as_ref().unwrap_or(&sheet.title))),
            render(sheet, Format::Pdf, paper).map_err(SystemError::internal)?,
        );
    let emails = to.emails(figures);
    if !emails.is_empty() {
        message = message.bcc(emails);
    }
    Ok(message.write_to_vec().map_err(SystemError::internal)?)
}

async fn private_snapshot(app: &App, read_context: &ReadContext) -> Result<Snapshot> {
    if read_context.audience != Audience::Secretary {
        refuse!(Forbidden, "addresses are not public", "sign in as the secretary");
    }
    app.snapshot(read_context).await
}
