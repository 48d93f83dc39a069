use async_trait::async_trait;
use serde::Serialize;

use super::{Import, ImportRoster};
use crate::{
    app::{Result, Work},
    league::Refusal,
    sheets::{self, Calendar, RosterRow, Sheet, Source},
};

/// A roster that was typed or pasted as a list.
#[derive(Debug, Clone, Serialize)]
pub struct ImportRosterList(pub ImportRoster);

#[async_trait]
impl Import for ImportRosterList {
    const ACTION: &'static str = ImportRoster::ACTION;
    type Parsed = Sheet<RosterRow>;

    fn parse(&self, source: &Source, _: &Calendar) -> Result<Self::Parsed, Refusal> {
        sheets::read_roster_list(source)
    }

    async fn decide(&self, sheet: &Self::Parsed, work: &mut Work) -> Result<()> {
        self.0.decide(sheet, work).await
    }
}
