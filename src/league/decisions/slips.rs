//! What can be so, but is more often a slip. It is judged on the events, so no command can forget to ask.

use chrono::{Datelike, NaiveDate};

use super::Draft;
use crate::league::{
    Action, BowlerId, Event, GameEvent, Input, Membership, Placement, Rules, SeasonEvent, TeamId, Warning,
    Week, warning,
};

const LIKELY_YEARS: std::ops::RangeInclusive<i32> = 1950..=2100;
/// Below these, a digit is likely missing.
const LOWEST_LIKELY_BASIS: i32 = 100;
const LOWEST_LIKELY_AVERAGE: i32 = 30;

impl Draft {
    /// A file has hundreds of names and figures, so those are questioned only where they were typed.
    pub fn question_slips(&mut self, is_typed: bool) {
        let mut slips = Vec::new();
        let own = self.events.iter().filter(|recorded| recorded.stream.season() == Some(self.season_id));
        for recorded in own {
            slips.extend(date_in(&recorded.event).and_then(odd_year));
            match &recorded.event {
                Event::Season(event) => match **event {
                    SeasonEvent::RulesAdopted { from, ref rules } => {
                        slips.extend(self.low_basis(from, rules))
                    }
                    SeasonEvent::EnteringAverageSet { bowler, entering: Some(ref entering) } if is_typed => {
                        slips.extend(self.low_average(bowler, entering.average));
                    }
                    SeasonEvent::BowlerAssigned { bowler, from, to: Membership::Team(team) } if is_typed => {
                        slips.extend(self.full_team(bowler, team, from));
                    }
                    _ => {}
                },
                Event::Game(event) if is_typed => {
                    slips.extend(placement_in(event).and_then(|at| self.for_another_team(at)));
                }
                _ => {}
            }
        }
        // One wrong year dates a whole schedule.
        slips.dedup_by(|later, earlier| later.field.is_some() && later.field == earlier.field);
        slips.into_iter().for_each(|slip| self.warn(slip));
    }

    fn low_basis(&self, from: Week, rules: &Rules) -> Option<Warning> {
        let lowest = |rules: &Rules| {
            let handicap = rules.handicap.as_ref()?;
            handicap.classes.values().filter_map(|class| class.basis).chain([handicap.basis]).min()
        };
        let before =
            self.before.seasons.get(&self.season_id).and_then(|season| lowest(season.rules_in(from)));
        let basis = lowest(rules).filter(|&basis| basis < LOWEST_LIKELY_BASIS && Some(basis) != before)?;
        Some(warning!(
            LikelySlip,
            "a handicap basis of {basis} is below most bowlers' averages",
            "check that no digit is missing"
        ))
    }

    fn low_average(&self, bowler: BowlerId, average: i32) -> Option<Warning> {
        let name = self.people().name(bowler);
        (average < LOWEST_LIKELY_AVERAGE).then(|| {
            warning!(LikelySlip, "{name}'s entering average is {average}", "check that no digit is missing")
        })
    }

    fn full_team(&self, bowler: BowlerId, team: TeamId, from: Week) -> Option<Warning> {
        // A season that begins in this entry takes its rosters as they were.
        self.before.seasons.get(&self.season_id)?;
        let (season, name) = (self.season(), self.people().name(bowler));
        let (roster, size) = (season.roster(self.people(), team, from), season.rules_in(from).team_size);
        let team = season.team_name(team);
        (roster.len() > size.into()).then(|| {
            warning!(
                LikelySlip,
                format!("with {name}, {team} has {} bowlers for a lineup of {size}", roster.len()),
                Action::RosterLeave.with(Input::FromWeek, from).purpose("if someone is leaving")
            )
        })
    }

    fn for_another_team(&self, at: Placement) -> Option<Warning> {
        let (season, person) = (self.season(), self.people().get(at.bowler?)?);
        let (own, team) = (season.member(person).team(at.week)?, at.team?);
        (own != team).then(|| {
            let (name, own, team) = (person.name(), season.team_name(own), season.team_name(team));
            warning!(
                LikelySlip,
                "{name} is on {own}, and so bowls for {team} as a substitute",
                "check the name"
            )
        })
    }
}

fn placement_in(event: &GameEvent) -> Option<Placement> {
    match *event {
        GameEvent::GameRecorded { placement, .. }
        | GameEvent::FirstBallRolled { placement, .. }
        | GameEvent::PlacementCorrected { placement } => Some(placement),
        _ => None,
    }
}

fn date_in(event: &Event) -> Option<NaiveDate> {
    match event {
        Event::Game(event) => placement_in(event)?.date,
        Event::Season(event) => match **event {
            SeasonEvent::WeekScheduled { date, .. }
            | SeasonEvent::WeekMoved { date, .. }
            | SeasonEvent::MatchPostponed { until: date, .. } => date,
            _ => None,
        },
        _ => None,
    }
}

fn odd_year(date: NaiveDate) -> Option<Warning> {
    let year = date.year();
    (!LIKELY_YEARS.contains(&year))
        .then(|| warning!(LikelySlip, "{date} is in the year {year}", "check the year").about(Input::Date))
}
