//! When, where and against whom a team bowls in one week. The card of the next night and the calendar both show
//! this.

use chrono::NaiveDate;

use crate::{
    league::{GameRange, Match, TeamId, Week},
    projections::{
        Figures,
        sheets::{pairings_of, postponement, sheet_of},
    },
};

pub struct TeamNight {
    pub week: Week,
    /// The day on which it is bowled. A match that was postponed has none until its new date is set.
    pub day: Option<NaiveDate>,
    pub is_make_up: bool,
    /// The night's matches. There are several if the opponent changes during the night.
    pub legs: Vec<NightLeg>,
}

pub struct NightLeg {
    pub lanes: Option<String>,
    /// The games that the match covers, or `None` for the whole night.
    pub games: Option<GameRange>,
    pub against: Adversary,
}

#[derive(Clone, Copy)]
pub enum Adversary {
    Team(TeamId),
    Bye,
    WholeField,
    /// The week is a position round that has not been paired.
    ByTheStandings,
    /// The opponent is the winner of an earlier match in the playoff.
    ByThePlayoff,
    NotPaired,
}

impl TeamNight {
    /// Returns the team's night, or `None` if the team doesn't bowl in that week.
    pub fn of(figures: &Figures<'_>, team: TeamId, week: Week) -> Option<Self> {
        let night = figures.season.nights.get(&week)?;
        let leg = |pairing: Match| {
            let against = match pairing.opponent_of(team) {
                _ if figures.season.all_meet(week) => Adversary::WholeField,
                Some(other) => Adversary::Team(other),
                None if figures.season.playoff_in(week).is_some() => Adversary::ByThePlayoff,
                None => Adversary::Bye,
            };
            NightLeg { lanes: pairing.lanes, games: pairing.games, against }
        };
        let mut legs: Vec<_> = pairings_of(figures, team, week).into_iter().map(leg).collect();
        if legs.is_empty() {
            legs.push(NightLeg { lanes: None, games: None, against: unpaired(figures, team, week)? });
        }
        let new_date = postponement(figures, &sheet_of(figures, team, week), week);
        Some(Self { week, day: new_date.unwrap_or(night.date), is_make_up: new_date.is_some(), legs })
    }
}

/// Returns why a team has no match yet in a week that it is to bowl in.
fn unpaired(figures: &Figures<'_>, team: TeamId, week: Week) -> Option<Adversary> {
    if let Some(playoff) = figures.season.playoff_in(week) {
        let is_in = playoff.teams.contains(&team) && !figures.bracket.is_out(team, week);
        return is_in.then_some(Adversary::ByThePlayoff);
    }
    let night = figures.season.nights.get(&week)?;
    if !figures.season.plays(team, week) {
        None
    } else if figures.season.all_meet(week) {
        Some(Adversary::WholeField)
    } else if !night.matches.is_empty() {
        None
    } else if night.position_round {
        Some(Adversary::ByTheStandings)
    } else {
        Some(Adversary::NotPaired)
    }
}

impl Adversary {
    pub fn name<'f>(self, figures: &Figures<'f>) -> &'f str {
        match self {
            Self::Team(team) => figures.season.team_name(team),
            Self::Bye => "Bye",
            Self::WholeField => "All against all",
            Self::ByTheStandings => "Position round",
            Self::ByThePlayoff => "Playoff",
            Self::NotPaired => "Not paired yet",
        }
    }
}
