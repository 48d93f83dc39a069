//! A league's records over all its seasons.

use std::collections::{BTreeSet, HashMap};

use chrono::NaiveDate;

use super::{
    Award, AwardCompetitors, AwardScore, BOOK_GAMES, Figures, Winner,
    awards::{self, awards_on_offer, team_award_score, team_high},
    bowlers::{self, class_of},
    career,
    eligibility::games_needed,
};
use crate::league::{BowlerId, BowlingYear, ListedSeason, People, Person, Season, Week};

const BESTS: [Award; 5] =
    [Award::Game, Award::Series, Award::HandicapGame, Award::HandicapSeries, Award::Average];

#[derive(Clone, Copy)]
pub struct AllTimeRecord {
    /// The place on the list. Tied records share a place.
    pub place: usize,
    pub holder: Winner,
    pub award_score: AwardScore,
    /// The zero-based index of the record's season among the seasons added to the book.
    pub season: usize,
    pub date: Option<NaiveDate>,
}

pub struct RecordList {
    pub award: Award,
    pub field: AwardCompetitors,
    pub records: Vec<AllTimeRecord>,
}

/// The records so far, as seasons are added oldest first. A bowler appears on a list once, and a team once for
/// each season.
pub struct RecordBook {
    places: usize,
    seasons: usize,
    /// Each bowler's most recent class. It stands in for the class in imported history, which has none.
    newest_classes: HashMap<BowlerId, String>,
    lists: Vec<RecordList>,
}

impl RecordBook {
    /// Creates an empty book. `set_ups` holds the seasons that will be added, oldest first.
    pub fn new(people: &People, set_ups: &[Season], places: usize) -> Self {
        let mut newest_classes = HashMap::new();
        for season in set_ups {
            let class = |person: &Person| Some((person.id, season.member(person).class.clone()?));
            newest_classes.extend(people.iter().filter_map(class));
        }
        let mut named: BTreeSet<_> = newest_classes.values().collect();
        if named.len() == 1 {
            // A single class would only repeat the list of all bowlers.
            named.clear();
        }
        let of_classes = named.iter().map(|&class| AwardCompetitors::Class(Some(class.clone())));
        let fields =
            [AwardCompetitors::Bowlers].into_iter().chain(of_classes).chain([AwardCompetitors::Teams]);
        let lists = fields
            .flat_map(|field| {
                BESTS.map(|award| RecordList { award, field: field.clone(), records: Vec::new() })
            })
            .collect();
        Self { places, seasons: 0, newest_classes, lists }
    }

    /// Adds the next season. A record that has dropped off a list can never come back, so only the lists are
    /// retained.
    pub fn add(&mut self, season: &Figures<'_>) {
        let index = self.seasons;
        for award in BESTS {
            let award_scores = bests(season, award);
            for list in self.lists.iter_mut().filter(|list| list.award == award) {
                let is_in_it = |holder: Winner| match (&list.field, holder) {
                    (AwardCompetitors::Teams, Winner::Team(_))
                    | (AwardCompetitors::Bowlers, Winner::Bowler(_)) => true,
                    (AwardCompetitors::Class(class), Winner::Bowler(bowler)) => {
                        class_of(season, bowler).as_ref().or(self.newest_classes.get(&bowler))
                            == class.as_ref()
                    }
                    _ => false,
                };
                let mut contenders = std::mem::take(&mut list.records);
                for &(holder, award_score) in award_scores.iter().filter(|(holder, _)| is_in_it(*holder)) {
                    contenders.push(AllTimeRecord {
                        place: 0,
                        holder,
                        award_score,
                        season: index,
                        date: None,
                    });
                }
                list.records = ranked(contenders, self.places);
                for record in list.records.iter_mut().filter(|record| record.season == index) {
                    record.date = date_of(season, record);
                }
            }
        }
        self.seasons += 1;
    }

    /// Returns the lists that are not empty.
    pub fn lists(self) -> Vec<RecordList> {
        self.lists.into_iter().filter(|list| !list.records.is_empty()).collect()
    }
}

/// Ranks the records, down to `places`. Among equal records, the earliest is listed first.
fn ranked(mut contenders: Vec<AllTimeRecord>, places: usize) -> Vec<AllTimeRecord> {
    contenders.sort_by(|a, b| b.award_score.compare(a.award_score));
    let mut listed: Vec<AllTimeRecord> = Vec::new();
    for record in contenders {
        let level = listed.last().filter(|last| last.award_score.compare(record.award_score).is_eq());
        let place = level.map_or(listed.len() + 1, |last| last.place);
        if place > places {
            break;
        }
        if listed.iter().all(|other| other.holder != record.holder) {
            listed.push(AllTimeRecord { place, ..record });
        }
    }
    listed
}

/// Returns the season's candidates for an award's record list. A game or series record needs no minimum
/// number of games, and may come from a substitute, a roll-off or a playoff.
fn bests(figures: &Figures<'_>, award: Award) -> Vec<(Winner, AwardScore)> {
    let is_on_offer = |week: Week| awards_on_offer(figures, week).any(|offered| offered == award);
    let mut award_scores: Vec<(Winner, AwardScore)> = Vec::new();
    let bowler =
        |person: &Person, award_score: Option<AwardScore>| Some((Winner::Bowler(person.id), award_score?));
    if award.is_a_high() {
        let carried = |person| award.among(figures.season.member(person).carried.highs);
        award_scores.extend(
            figures
                .people()
                .iter()
                .filter_map(|it| bowler(it, carried(it).map(|it| AwardScore::Pins(it, None)))),
        );
        award_scores.extend(figures.lines().filter(|line| is_on_offer(line.week)).filter_map(|line| {
            let pins = award.among(line.highs(figures))?;
            bowler(line.person?, Some(AwardScore::Pins(pins, Some(line.week))))
        }));
    } else {
        let needed = games_needed(figures, Week::LAST);
        let eligible =
            figures.people().iter().filter(|it| bowlers::tally(figures, it, Week::LAST).games >= needed);
        award_scores
            .extend(eligible.filter_map(|person| {
                bowler(person, awards::award_score(figures, award, person, Week::LAST))
            }));
    }
    if figures.season.latest_rules().team_size > 1 && is_on_offer(Week::LAST) {
        let of_team = |&team| match award {
            Award::Average => Some((Winner::Team(team), team_award_score(figures, award, team, Week::LAST)?)),
            _ => Some((Winner::Team(team), team_high(figures, award, team, Week::LAST)?)),
        };
        award_scores.extend(figures.season.teams.keys().filter_map(of_team));
    }
    award_scores.retain(
        |(_, award_score)| !matches!(award_score, AwardScore::Average(tally) if tally.games < BOOK_GAMES),
    );
    award_scores
}

/// Returns the date of the season's first night that has one, either on the schedule or with a score.
pub fn first_date(figures: &Figures<'_>) -> Option<NaiveDate> {
    figures.nights.values().find_map(|it| it.date.or_else(|| it.lines.first()?.date))
}

fn date_of(figures: &Figures<'_>, record: &AllTimeRecord) -> Option<NaiveDate> {
    let night = figures.nights.get(&record.week()?)?;
    let mut own = night.lines.iter().filter(|line| match record.holder {
        Winner::Bowler(bowler) => line.holder.bowler() == Some(bowler),
        Winner::Team(team) => line.team == Some(team),
    });
    own.find_map(|line| line.date)
}

impl ListedSeason {
    /// Returns a key that sorts seasons in order of time.
    pub fn age(&self, first_date: Option<NaiveDate>) -> impl Ord + Send + use<> {
        let year = BowlingYear::of_season(&self.name, first_date);
        (career::start(year, self.history), !self.history, first_date, self.id)
    }
}

impl AllTimeRecord {
    pub fn week(&self) -> Option<Week> {
        if let AwardScore::Pins(_, week) = self.award_score { week } else { None }
    }
}
