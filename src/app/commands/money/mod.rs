//! The use cases that write in the books. An amount comes as text, so that every door reads it the same way.

mod accounts;
mod dues;
mod limits;
mod term_mistakes;
mod terms;

pub use accounts::*;
use chrono::{Days, Local, NaiveDate};
pub use dues::*;
use serde::{Deserialize, Serialize};
pub(in crate::app) use term_mistakes::question_new_terms;
pub use terms::*;

use super::about;
use crate::{
    league::{
        Draft, Input, Refusal, Week,
        money::{Money, When},
        names, warning,
    },
    projections::{Figures, money::Treasury},
};

// When money changed hands.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Dated {
    /// The league week that it belongs to [default: the date's, or else the last under way]
    #[arg(long)]
    pub week: Option<Week>,
    /// [default: that week's night if it is past, or else today]
    #[arg(long)]
    pub date: Option<NaiveDate>,
}

impl Dated {
    /// `usual` is the books' own week.
    pub(in crate::app) fn settle(self, draft: &mut Draft, usual: Week) -> Result<When, Refusal> {
        let (season, today) = (draft.season(), Local::now().date_naive());
        let of_date = |date| season.nights.iter().rfind(|(_, night)| night.date.is_some_and(|it| it <= date));
        let week = self
            .week
            .or(self.date.and_then(of_date).map(|(&week, _)| week))
            .unwrap_or(usual.max(Week::FIRST));
        self.week.map(|week| season.check_week(week)).transpose().map_err(about(Input::Week))?;
        let night = season.date(week);
        let date = self.date.or(night.filter(|&night| self.week.is_some() && night < today)).unwrap_or(today);
        let is_far = night.is_some_and(|night| (date - night).num_days().abs() > 300);
        if self.date.is_some() && (date > today + Days::new(1) || is_far) {
            draft.warn(warning!(
                LikelySlip,
                "{date} is still to come, or far from week {week}",
                "check the date"
            ));
        }
        Ok(When { week, date })
    }

    fn when(self, draft: &mut Draft) -> Result<When, Refusal> {
        self.settle(draft, with_treasury(draft, |treasury| treasury.week()))
    }
}

pub(in crate::app) fn with_treasury<T>(draft: &Draft, read: impl FnOnce(&Treasury<'_>) -> T) -> T {
    read(&Treasury::of(&Figures::of(&draft.state, draft.season_id), draft.books()))
}

fn amount(text: &str) -> Result<Money, Refusal> {
    Money::read_some(text).map_err(about(Input::Amount))
}

fn note(text: Option<&str>) -> Result<Option<String>, Refusal> {
    text.filter(|text| !text.trim().is_empty()).map(names::tidy).transpose()
}
