//! An association's yearbook, with everyone's figures in each league for one year. Names are not reliable among
//! thousands of people, so two leagues' records are joined only by member number.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    composite,
    seasons::{CarriedPinFacts, start, without_repeats},
};
use crate::{
    league::{BowlerId, BowlingYear, League, Person, SeasonId, State, Tally, Week, names},
    projections::Counted,
    scoring::System,
};

/// The number of alphabetically following names that each name is compared with.
const NEIGHBORS: usize = 8;

/// One person's season in one league.
#[derive(Debug, Clone)]
pub struct YearbookSeason {
    pub bowler: BowlerId,
    pub season: String,
    pub year: Option<BowlingYear>,
    pub is_certified: bool,
    pub scoring: System,
    sums: CarriedPinFacts,
}

pub struct YearbookEntry<'a> {
    pub member_id: Option<&'a str>,
    /// The person's record in each league for which the entry has a line.
    pub records: Vec<(&'a League, &'a Person)>,
    /// The league, the season's name and the tally of each of the person's seasons.
    pub lines: Vec<(&'a League, &'a str, Tally)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    SameName,
    /// The names differ by one typing mistake.
    SimilarNames,
    /// Different names share a member number, and so are counted as one person.
    OneNumber,
}

/// The indexes of entries that may be one person, with the kind of likeness.
pub type MayBeOne = (Likeness, Vec<usize>);

impl YearbookSeason {
    /// Returns the season of everyone who has games in it. The season must be fully loaded. `league` is the
    /// league's index among the association's leagues.
    pub fn all_in(state: &State, id: SeasonId, league: usize) -> Vec<Self> {
        let people = &state.league.people;
        let season = state.season(id);
        let Some(listed) = state.league.season(id) else { return Vec::new() };
        let counted = || state.games.of_season(id).filter_map(|game| Counted::of(game, season));
        let mut bowled: HashMap<BowlerId, Tally> = HashMap::new();
        for game in counted() {
            if let Some(person) = game.game.placement.bowler.and_then(|bowler| people.get(bowler)) {
                let tally = bowled.entry(person.id).or_default();
                *tally = *tally + Tally::of_game(game.pins);
            }
        }
        let dates = season.nights.values().map(|night| night.date).chain(counted().map(|game| game.date));
        let year = BowlingYear::of_season(&listed.name, dates.flatten().next());
        let is_begun_here = state.games.of_week(id, Week::FIRST).next().is_some();
        let yearbook_season = |person: &Person| Self {
            bowler: person.id,
            season: listed.name.clone(),
            year,
            is_certified: season.is_certified(),
            scoring: season.scoring(),
            sums: CarriedPinFacts {
                league,
                start: start(year, listed.history),
                is_history: listed.history,
                is_begun_here,
                carried: season.member(person).carried.tally,
                bowled: bowled.get(&person.id).copied().unwrap_or_default(),
            },
        };
        people
            .iter()
            .map(yearbook_season)
            .filter(|yearbook_season| yearbook_season.sums.all().games > 0)
            .collect()
    }

    pub fn league(&self) -> usize {
        self.sums.league
    }

    /// Returns whether the season has carried pins, which may also be counted in another season.
    pub fn may_repeat(&self) -> bool {
        !self.sums.is_history && self.sums.carried.games > 0
    }
}

impl YearbookEntry<'_> {
    pub fn name(&self) -> &str {
        self.records.first().map_or("", |(_, person)| person.name())
    }

    pub fn all(&self) -> Tally {
        self.lines.iter().map(|&(.., tally)| tally).sum()
    }

    pub fn composite(&self) -> Option<i32> {
        composite(self.all())
    }
}

/// Returns the year's entries, sorted by surname. `yearbook_seasons` includes other years, because they show
/// which carried pins are repeats.
pub fn yearbook<'a>(
    year: BowlingYear,
    scoring: System,
    leagues: &'a [League],
    yearbook_seasons: &'a [YearbookSeason],
) -> Vec<YearbookEntry<'a>> {
    let mut by_person: BTreeMap<_, Vec<(&YearbookSeason, &Person)>> = BTreeMap::new();
    for yearbook_season in yearbook_seasons {
        let people = &leagues[yearbook_season.league()].people;
        let Some(person) = people.get(yearbook_season.bowler) else { continue };
        let who = people
            .member_id(person)
            .map(str::to_ascii_lowercase)
            .ok_or((yearbook_season.league(), person.id));
        by_person.entry(who).or_default().push((yearbook_season, person));
    }
    let entry = |mut own: Vec<(&'a YearbookSeason, &'a Person)>| {
        own.sort_by_key(|(yearbook_season, _)| (yearbook_season.sums.order(), yearbook_season.league()));
        let sums = without_repeats(own.iter().map(|(yearbook_season, _)| yearbook_season.sums).collect());
        let mut entry = YearbookEntry { member_id: None, records: Vec::new(), lines: Vec::new() };
        for ((yearbook_season, person), sums) in own.into_iter().zip(sums) {
            let league = &leagues[yearbook_season.league()];
            if yearbook_season.year == Some(year)
                && yearbook_season.is_certified
                && yearbook_season.scoring == scoring
                && sums.all().games > 0
            {
                entry.member_id = entry.member_id.or(league.people.member_id(person));
                entry.records.push((league, person));
                entry.lines.push((league, &yearbook_season.season, sums.all()));
            }
        }
        entry
    };
    let mut entries: Vec<_> = by_person.into_values().map(entry).filter(|it| !it.lines.is_empty()).collect();
    entries.sort_by_cached_key(|entry| names::by_surname(entry.name()));
    entries
}

/// Finds the entries that may be one person. Comparing every name with every other would take too long. A
/// typing mistake leaves either the start or the end of a name intact, so each name is compared with its
/// alphabetical neighbors, read forward and then backward.
pub fn may_be_one(entries: &[YearbookEntry<'_>]) -> Vec<MayBeOne> {
    let mut found = Vec::new();
    let mut by_name = BTreeMap::<String, Vec<usize>>::new();
    for (index, entry) in entries.iter().enumerate() {
        let known = entry.records.iter().filter(|(_, person)| person.has_whole_name());
        let names: BTreeSet<_> = known.map(|(_, person)| names::bare(person.name())).collect();
        if names.len() > 1 {
            found.push((Likeness::OneNumber, vec![index]));
        }
        names.into_iter().for_each(|name| by_name.entry(name).or_default().push(index));
    }
    let namesakes = by_name.values().filter(|holders| holders.len() > 1);
    found.extend(namesakes.map(|holders| (Likeness::SameName, holders.clone())));

    let forwards: Vec<&String> = by_name.keys().collect();
    let mut backwards = forwards.clone();
    backwards.sort_by_cached_key(|name| name.chars().rev().collect::<String>());
    let lacks_a_number =
        |name: &String| by_name[name].iter().any(|&index| entries[index].member_id.is_none());
    let mut alike = BTreeSet::new();
    for names in [forwards, backwards] {
        for (at, &name) in names.iter().enumerate() {
            let near = names[at + 1..].iter().copied().take(NEIGHBORS);
            let near = near.filter(|other| lacks_a_number(name) || lacks_a_number(other));
            alike.extend(
                near.filter(|other| names::look_alike(name, other)).map(|it| (name.min(it), name.max(it))),
            );
        }
    }
    for (one, other) in alike {
        let holders: BTreeSet<_> = by_name[one].iter().chain(&by_name[other]).copied().collect();
        if holders.len() > 1 {
            found.push((Likeness::SimilarNames, Vec::from_iter(holders)));
        }
    }
    found
}
