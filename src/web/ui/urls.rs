//! The addresses of a league's pages.

use std::sync::Arc;

use uuid::Uuid;

use super::{SavedFiles, Tab};
use crate::{app::Snapshot, league::Week, projections::TableOf, reports::Link};

/// Builds addresses that keep the season, the week and the moment that are being looked at.
#[derive(Debug, Clone, Default)]
pub struct Urls {
    pub league: Uuid,
    pub season: Option<String>,
    pub week: Option<Week>,
    pub as_of: Option<String>,
    /// Whether the reader may follow a link into the history.
    pub is_secretary: bool,
    /// The same, into the books.
    pub reads_money: bool,
    /// Whether the season has a prize list for everyone to see. Only the pages that lead to it find that out.
    pub shows_prizes: bool,
    /// Where the pages are being saved as files, and not served.
    pub saved: Option<Arc<SavedFiles>>,
}

/// A page that another can lead to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Tab(Tab),
    Link(Link),
}

impl From<Tab> for Spot {
    fn from(tab: Tab) -> Self {
        Self::Tab(tab)
    }
}

impl From<Link> for Spot {
    fn from(link: Link) -> Self {
        Self::Link(link)
    }
}

impl Urls {
    pub fn of(league: Uuid) -> Self {
        Self { league, ..Self::default() }
    }

    pub fn in_season(&self, season: Option<String>) -> Self {
        Self { season, week: None, ..self.clone() }
    }

    /// For the address that a page saves to. It names the season on the page, since a newer one may be started
    /// before the page is saved.
    pub fn for_writing(&self, snapshot: &Snapshot) -> Self {
        let shown = snapshot.state().league.season(snapshot.season_id);
        Self { season: shown.map(|season| season.name.clone()), ..self.clone() }
    }

    /// For the links after a save. They name the season only if it is not the newest, which pages show anyway.
    pub fn after_writing(&self, snapshot: &Snapshot) -> Self {
        let newest = snapshot.state().league.find_season(None);
        let is_newest = newest.is_ok_and(|season| season.id == snapshot.season_id);
        Self { season: self.season.clone().filter(|_| !is_newest), ..self.clone() }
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

    /// The address for this reader, served or saved. `None` where they have no such page.
    pub fn to(&self, spot: impl Into<Spot>) -> Option<String> {
        match (spot.into(), &self.saved) {
            (Spot::Tab(Tab::Prizes), _) if !self.shows_prizes => None,
            (Spot::Link(Link::Statement(_)), _) if !self.reads_money => None,
            (spot, Some(files)) => files.address(spot, self.week),
            (Spot::Tab(tab), None) => Some(self.page(tab.path())),
            (Spot::Link(Link::Entry(_)), None) if !self.is_secretary => None,
            (Spot::Link(link), None) => Some(self.link(link)),
        }
    }

    pub fn link(&self, link: Link) -> String {
        let why = |what: &str, id: i64, week| self.at_week(week).page(&format!("/why/{what}/{id}"));
        match link {
            Link::Bowler(bowler) => self.page(&format!("/bowlers/{bowler}")),
            Link::Team(team) => self.page(&format!("/teams/{team}")),
            Link::Week(week) => self.at_week(week).page("/recap"),
            Link::Entry(entry) => self.now().page(&format!("/history/{entry}")),
            Link::Statement(party) => {
                self.at_week(None).page_with("/money/reports/statement", &[("of", &party.id())])
            }
            Link::Game { bowler, week, number } => {
                let night = self.at_week(week).page_with("/game", &[("bowler", &bowler)]);
                format!("{night}#{}", game_anchor(week, number))
            }
            Link::WhyAverage(bowler, week) => why("average", bowler.0, week),
            Link::WhyHandicap(bowler, week) => why("handicap", bowler.0, week),
            Link::WhyMatch(team, week) => why("match", team.0, week),
            Link::WhySeasonAverage(bowler, week) => why("season-average", bowler.0, week),
            Link::WhyPlace(team, week, of) => why(place_slug(of), team.0, week),
        }
    }
}

/// The tables that a place can be in, each by its name in an address.
pub const PLACE_SLUGS: [(&str, TableOf); 4] = [
    ("place", TableOf { whole_season: false, whole_league: false }),
    ("season-place", TableOf { whole_season: true, whole_league: false }),
    ("league-place", TableOf { whole_season: false, whole_league: true }),
    ("overall-place", TableOf { whole_season: true, whole_league: true }),
];

pub(super) fn place_slug(of: TableOf) -> &'static str {
    PLACE_SLUGS.iter().find(|(_, own)| *own == of).map_or("place", |(slug, _)| slug)
}

/// Where one game's card is on a page of several.
pub fn game_anchor(week: Week, number: u8) -> String {
    format!("week-{week}-game-{number}")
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
