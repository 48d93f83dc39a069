//! What a file holds, in a few figures, so that the user can see whether it was read rightly.

use std::collections::{BTreeMap, HashSet};

use super::{
    file_kind::FileKind,
    options::ReadOptions,
    readers::{
        past_seasons::read_history, payments::read_payments, roster::read_roster, schedule::read_schedule,
        scores::read_scores, standings::read_standings,
    },
    rows::{Calendar, PastSeasonRows, ScoresRow},
    source::Source,
};
use crate::league::{At, Refusal, Tally, money::Money, names};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct FileOutline {
    pub bowlers: usize,
    /// Each team that the file names, without repeats.
    pub teams: Vec<String>,
    pub nights: usize,
    pub games: usize,
    pub matches: usize,
    pub payments: usize,
    pub paid: Money,
    /// The lowest and the highest of the bowlers' averages.
    pub averages: Option<[i32; 2]>,
    /// The names that the league doesn't have yet.
    pub new_bowlers: Vec<String>,
}

/// Outlines the rows that can be read. The outline is empty if none can.
pub fn outline(source: &Source, options: &ReadOptions, kind: FileKind, calendar: &Calendar) -> FileOutline {
    let mut counter = OutlineCounter::default();
    if counter.read(source, options, kind, calendar).is_err() {
        return FileOutline::default();
    }
    let OutlineCounter { mut outline, bowlers, .. } = counter;
    let averages =
        bowlers.values().filter(|(_, tally)| tally.games > 0).map(|(_, tally)| tally.pins / tally.games);
    if let (Some(lowest), Some(highest)) = (averages.clone().min(), averages.max()) {
        outline.averages = Some([lowest, highest]);
    }
    outline.bowlers = bowlers.len();
    let is_new = |name: &String| {
        let is_a_paying_team = kind == FileKind::Payments && source.known.is_team(name);
        !source.known.is_bowler(name) && !is_a_paying_team
    };
    outline.new_bowlers = bowlers.into_values().map(|(name, _)| name).filter(is_new).collect();
    outline
}

#[derive(Default)]
struct OutlineCounter {
    outline: FileOutline,
    /// Each bowler's name and games, by their key.
    bowlers: BTreeMap<String, (String, Tally)>,
    teams: HashSet<String>,
}

impl OutlineCounter {
    fn read(
        &mut self,
        source: &Source,
        options: &ReadOptions,
        kind: FileKind,
        calendar: &Calendar,
    ) -> Result<(), Refusal> {
        match kind {
            FileKind::Scores => self.add_nights(&read_scores(source, options, calendar)?.rows, options),
            FileKind::History => match read_history(source, options)? {
                PastSeasonRows::Nights(nights) => self.add_nights(&nights.rows, options),
                PastSeasonRows::FinalAverages(averages) => {
                    for row in averages.rows {
                        let pins = row.pins.or(row.average.map(|average| average.value * row.games));
                        self.add_bowler(
                            &row.bowler.value,
                            Tally { pins: pins.unwrap_or_default(), games: row.games },
                        );
                        self.outline.games += row.games as usize;
                    }
                }
            },
            FileKind::Roster => {
                for row in read_roster(source, options, false)?.rows {
                    let tally = row.entering_average.map(|pins| Tally { pins, games: 1 });
                    self.add_bowler(&row.bowler.value, tally.unwrap_or_default());
                    self.add_teams(&row.team);
                }
            }
            FileKind::Schedule => {
                let rows = read_schedule(source, options)?.rows;
                self.outline.nights = rows.iter().map(|row| row.week.value).collect::<HashSet<_>>().len();
                for teams in rows.iter().filter_map(|row| row.teams.as_ref()) {
                    self.outline.matches += usize::from(!teams.iter().any(|team| names::is_bye(&team.value)));
                    self.add_teams(teams);
                }
            }
            FileKind::Standings => {
                self.add_teams(read_standings(source, options)?.rows.iter().map(|row| &row.team))
            }
            FileKind::Payments => {
                for row in read_payments(source, options, calendar)?.rows {
                    self.add_bowler(&row.payer.value, Tally::default());
                    self.outline.payments += 1;
                    self.outline.paid += row.amount.value;
                }
            }
            FileKind::Rolls => {}
        }
        Ok(())
    }

    fn add_nights(&mut self, rows: &[ScoresRow], options: &ReadOptions) {
        let mut nights = HashSet::new();
        for row in rows.iter().filter(|row| !row.games.is_empty()) {
            let week = row.week.as_ref().map(|week| week.value);
            let date = row.date.as_ref().map(|date| date.value);
            if week.is_some() || date.is_some() {
                nights.insert((&row.season.league, &row.season.season, &row.season.year, week, date));
            }
            let bowled: Vec<_> = row.games.iter().filter_map(|game| game.value.score.bowled()).collect();
            self.outline.games += bowled.len();
            if let Some(name) = row.bowler.as_ref().map(|name| &name.value).or(options.sole_bowler.as_ref()) {
                self.add_bowler(name, Tally { pins: bowled.iter().sum(), games: bowled.len() as i32 });
            }
            self.add_teams(&row.team);
        }
        self.outline.nights = nights.len();
    }

    fn add_bowler(&mut self, name: &str, tally: Tally) {
        if !names::is_no_one(name) {
            let (_, own) =
                self.bowlers.entry(names::bare(name)).or_insert_with(|| (name.to_owned(), Tally::default()));
            own.pins = own.pins.saturating_add(tally.pins);
            own.games = own.games.saturating_add(tally.games);
        }
    }

    fn add_teams<'a>(&mut self, teams: impl IntoIterator<Item = &'a At<String>>) {
        for team in teams {
            if !names::is_bye(&team.value) && self.teams.insert(team.value.clone()) {
                self.outline.teams.push(team.value.clone());
            }
        }
    }
}
