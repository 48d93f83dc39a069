//! Puts a league's seasons in order, so that a question can then load their games one season at a time.

use chrono::NaiveDate;

use crate::{
    app::{Reading, Result},
    league::{BowlingYear, ListedSeason, Season, Week},
    projections::records,
};

impl Reading {
    /// Returns the wanted seasons, oldest first, and each one's setup in the same order. The result holds no
    /// games.
    pub async fn seasons_oldest_first(
        &mut self,
        is_wanted: impl Fn(&ListedSeason) -> bool,
    ) -> Result<(Vec<ListedSeason>, Vec<Season>)> {
        let wanted: Vec<_> = self.league.seasons.iter().filter(|it| is_wanted(it)).cloned().collect();
        let years: Vec<_> = wanted.iter().map(|listed| BowlingYear::named(&listed.name)).collect();
        let mut seasons = Vec::new();
        for (listed, year) in wanted.into_iter().zip(&years) {
            let set_up = self.set_up(listed.id).await?.seasons.remove(&listed.id).unwrap_or_default();
            let is_placed_by_name =
                year.is_some() && years.iter().filter(|other| *other == year).count() == 1;
            let mut first_date: Option<NaiveDate> = set_up.date(Week::FIRST);
            if first_date.is_none() && !is_placed_by_name && years.len() > 1 {
                first_date = records::first_date(self.snapshot(listed.id).await?.figures());
            }
            seasons.push((listed.age(first_date), listed, set_up));
        }
        seasons.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(seasons.into_iter().map(|(_, listed, set_up)| (listed, set_up)).unzip())
    }
}
