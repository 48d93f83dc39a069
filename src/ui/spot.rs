//! The places in a league's site that a link can lead to.

use super::Tab;
use crate::{league::Week, projections::TableOf, reports::Link};

/// A page that another page can link to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Tab(Tab),
    /// One of the reports under Look up, by its path.
    Report(&'static str),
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

/// The standings tables that a place can be in, each with the name that it has in an address.
pub const PLACE_SLUGS: [(&str, TableOf); 4] = [
    ("place", TableOf { whole_season: false, whole_league: false }),
    ("season-place", TableOf { whole_season: true, whole_league: false }),
    ("league-place", TableOf { whole_season: false, whole_league: true }),
    ("overall-place", TableOf { whole_season: true, whole_league: true }),
];

pub fn place_slug(of: TableOf) -> &'static str {
    PLACE_SLUGS.iter().find(|(_, own)| *own == of).map_or("place", |(slug, _)| slug)
}

/// Returns the anchor of one game's card on a page of several games.
pub fn game_anchor(week: Week, number: u8) -> String {
    format!("week-{week}-game-{number}")
}
