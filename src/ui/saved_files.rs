//! The file names of a league's pages in a saved site.

use std::{
    collections::{BTreeMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{Spot, Tab, game_anchor, spot::place_slug};
use crate::{
    league::{SeasonId, Week},
    reports::Link,
};

/// The files of a saved site. Every file that is linked to is queued to be written, so no link can be dead.
#[derive(Debug)]
pub struct SavedFiles {
    /// The latest week that has begun.
    current: Week,
    next: Week,
    /// The address of the first page of each season that is saved.
    pub seasons: BTreeMap<SeasonId, String>,
    /// The paths of the reports that are saved.
    reports: Vec<&'static str>,
    noted: Mutex<Noted>,
}

#[derive(Debug, Default)]
struct Noted {
    names: HashSet<String>,
    unwritten: Vec<SavedFile>,
}

#[derive(Debug)]
pub struct SavedFile {
    pub name: String,
    pub spot: Spot,
    pub week: Option<Week>,
}

impl SavedFiles {
    pub fn new(
        current: Week,
        next: Week,
        seasons: BTreeMap<SeasonId, String>,
        reports: Vec<&'static str>,
    ) -> Self {
        Self { current, next, seasons, reports, noted: Mutex::default() }
    }

    pub fn next_unwritten(&self) -> Option<SavedFile> {
        self.noted().unwritten.pop()
    }

    pub fn address(&self, spot: Spot, week: Option<Week>) -> Option<String> {
        let file = self.file(spot, week)?;
        let address = match spot {
            Spot::Link(Link::Game { week, number, .. }) => {
                format!("{}#{}", file.name, game_anchor(week, number))
            }
            _ => file.name.clone(),
        };
        let mut noted = self.noted();
        if noted.names.insert(file.name.clone()) {
            noted.unwritten.push(file);
        }
        Some(address)
    }

    /// Returns the file for a page, or `None` if the page is not saved. Averages and handicaps are not
    /// explained for earlier weeks, because that would take thousands of files.
    fn file(&self, spot: Spot, week: Option<Week>) -> Option<SavedFile> {
        // Only the recap page has its own content for a future week.
        let looks_ahead = spot == Tab::Recap.into();
        let week = week.filter(|&week| week < self.current || (looks_ahead && week > self.current));
        let is_recent = |week| (self.current..=self.next).contains(&week);
        let weekly = |stem: &str| (week.map_or(stem.into(), |week| format!("{stem}-week-{week}")), week);
        let why = |what, id: i64, week| (format!("why-{what}-{id}-week-{week}"), Some(week));
        let (stem, week) = match spot {
            Spot::Tab(Tab::Home) => ("index".into(), None),
            Spot::Tab(Tab::Standings) => weekly("standings"),
            Spot::Tab(Tab::Recap) => weekly("recap"),
            Spot::Tab(Tab::Averages) => weekly("averages"),
            Spot::Tab(Tab::Leaders) => weekly("leaders"),
            Spot::Tab(tab @ (Tab::Schedule | Tab::Rules | Tab::LookUp)) => {
                (tab.path().trim_start_matches('/').into(), None)
            }
            Spot::Report(path) if self.reports.contains(&path) => (path.trim_start_matches('/').into(), None),
            Spot::Link(Link::Week(week)) => return self.file(Tab::Recap.into(), Some(week)),
            Spot::Link(Link::Team(team)) => (format!("team-{team}"), None),
            Spot::Link(Link::Bowler(bowler)) => (format!("bowler-{bowler}"), None),
            Spot::Link(Link::Game { bowler, .. }) => (format!("games-{bowler}"), None),
            Spot::Link(Link::WhyMatch(team, week)) => why("match", team.0, week),
            Spot::Link(Link::WhyPlace(team, week, of)) if is_recent(week) => {
                why(place_slug(of), team.0, week)
            }
            Spot::Link(Link::WhySeasonAverage(bowler, week)) if is_recent(week) => {
                why("season-average", bowler.0, week)
            }
            Spot::Link(Link::WhyAverage(bowler, week)) if is_recent(week) => why("average", bowler.0, week),
            Spot::Link(Link::WhyHandicap(bowler, week)) if is_recent(week) => why("handicap", bowler.0, week),
            Spot::Tab(_) | Spot::Report(_) | Spot::Link(_) => return None,
        };
        Some(SavedFile { name: format!("{stem}.html"), spot, week })
    }

    fn noted(&self) -> MutexGuard<'_, Noted> {
        self.noted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
