use async_trait::async_trait;
use serde::Deserialize;

use crate::{
    app::{App, Audience, Query, ReadContext, Result},
    league::{contact, names, refuse},
    reports::{Cell, Document, Link, Table, row},
};

/// Everyone in the league, with their ids, aliases, member numbers and contact details
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct ListPeople {}

#[async_trait]
impl Query for ListPeople {
    async fn answer(&self, app: &App, read_context: &ReadContext) -> Result<Document> {
        if read_context.audience != Audience::Secretary {
            refuse!(Forbidden, "the list of people is not public", "sign in to see it");
        }
        let league = app.reading(read_context).await?.league;
        let mut people: Vec<_> = league.people.iter().collect();
        people.sort_by_cached_key(|person| names::by_surname(person.name()));
        let mut table = Table::new([
            "id",
            "name",
            "aliases",
            "member_id:Member number",
            "contact",
            "email:E-mail",
            "phone",
        ]);
        for person in people {
            let records = || league.people.records(person).map(|record| &record.details);
            let names = records().flat_map(|details| [&details.name].into_iter().chain(&details.aliases));
            let aliases: Vec<_> = names.map(String::as_str).filter(|&name| name != person.name()).collect();
            let reach = records().find_map(|details| details.contact.as_deref());
            table.push(row![
                person.id.0,
                Cell::from(person.name()).link(Link::Bowler(person.id)),
                Some(aliases.join("; ")).filter(|aliases| !aliases.is_empty()),
                league.people.member_id(person),
                reach,
                reach.and_then(|it| contact::joined(contact::emails(it))),
                reach.and_then(|it| contact::joined(contact::phones(it))),
            ]);
        }
        Ok(Document::new("People").subtitle(&league.name).with(table))
    }
}
