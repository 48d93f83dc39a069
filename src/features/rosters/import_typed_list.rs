use async_trait::async_trait;
use serde::Serialize;

use super::import_roster::ImportRoster;
use crate::{
    app::{CommandContext, Result, imports::Import},
    league::Refusal,
    sheets::{self, Calendar, ImportedRows, RosterRow, Source},
};

/// A roster that was typed or pasted as a list.
#[derive(Debug, Clone, Serialize)]
pub struct ImportRosterList(pub ImportRoster);

#[async_trait]
impl Import for ImportRosterList {
    const ACTION: &'static str = ImportRoster::ACTION;
    type Parsed = ImportedRows<RosterRow>;

    fn parse(&self, source: &Source, calendar: &Calendar) -> Result<Self::Parsed, Refusal> {
        if self.0.singles { self.0.parse(source, calendar) } else { sheets::read_roster_list(source) }
    }

    async fn decide(&self, sheet: &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        self.0.decide(sheet, context).await
    }
}
