//! The addresses of a league's pages.

use uuid::Uuid;

use crate::{league::Week, reports::Link};

/// Builds addresses that keep the season, the week and the moment that are being looked at.
#[derive(Debug, Clone, Default)]
pub struct Urls {
    pub league: Uuid,
    pub season: Option<String>,
    pub week: Option<Week>,
    pub as_of: Option<String>,
}

impl Urls {
    pub fn of(league: Uuid) -> Self {
        Self { league, ..Self::default() }
    }

    pub fn in_season(&self, season: Option<String>) -> Self {
        Self { season, week: None, ..self.clone() }
    }

    pub fn at_week(&self, week: impl Into<Option<Week>>) -> Self {
        Self { week: week.into(), ..self.clone() }
    }

    /// Back from an earlier moment.
    pub fn now(&self) -> Self {
        Self { as_of: None, ..self.clone() }
    }

    /// `path` follows the league's own address: `""` for the standings, or `"/night"`.
    pub fn page(&self, path: &str) -> String {
        self.page_with(path, &[])
    }

    /// With more in its query: `urls.page_with("/correct", &[("game", &2)])`.
    pub fn page_with(&self, path: &str, more: &[(&str, &dyn ToString)]) -> String {
        let mut query = self.carried();
        query.extend(more.iter().map(|(name, value)| (*name, value.to_string())));
        with_query(&self.bare(path), &query)
    }

    /// With nothing carried.
    pub fn bare(&self, path: &str) -> String {
        format!("/leagues/{}{path}", self.league)
    }

    /// What a form that is sent by GET must repeat in hidden fields.
    pub fn carried<'a>(&self) -> Vec<(&'a str, String)> {
        let week = self.week.map(|week| week.to_string());
        let all = [("season", self.season.clone()), ("week", week), ("as_of", self.as_of.clone())];
        all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    pub fn link(&self, link: Link) -> String {
        let why = |what, id: i64, week| self.at_week(week).page(&format!("/why/{what}/{id}"));
        match link {
            Link::Bowler(bowler) => self.page(&format!("/bowlers/{bowler}")),
            Link::Team(team) => self.page(&format!("/teams/{team}")),
            Link::Week(week) => self.at_week(week).page("/recap"),
            Link::Entry(entry) => self.now().page(&format!("/history/{entry}")),
            Link::Game { bowler, week, number } => {
                self.at_week(week).page_with("/game", &[("bowler", &bowler), ("game", &number)])
            }
            Link::WhyAverage(bowler, week) => why("average", bowler.0, week),
            Link::WhyHandicap(bowler, week) => why("handicap", bowler.0, week),
            Link::WhyMatch(team, week) => why("match", team.0, week),
            Link::WhyPlace(team, week) => why("place", team.0, week),
        }
    }
}

pub(super) fn sign_in_url(back: &str) -> String {
    with_query("/sign-in", &[("next", back.into())])
}

fn with_query(path: &str, query: &[(&str, String)]) -> String {
    match serde_urlencoded::to_string(query) {
        Ok(query) if !query.is_empty() => format!("{path}?{query}"),
        _ => path.into(),
    }
}
