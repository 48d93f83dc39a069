//! What a form knows about the season: the lists to pick from, and what the user has picked.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    field::{Control, Field, Options},
    typed::Typed,
};
use crate::{
    app::Snapshot,
    league::{Game, Member, Night, Person, Season, Team, Week, money::Books, names},
    projections::{Figures, bowlers},
    reports::{cells, segment_name},
};

/// The name that a command takes in place of a bowler's for a vacancy's game.
pub const VACANT: &str = "vacant";

pub struct FormContext<'a> {
    pub figures: &'a Figures<'a>,
    pub season: &'a Season,
    /// The season's accounts, which are empty unless the task is about money.
    pub books: &'a Books,
    pub typed: &'a Typed,
    games: Vec<&'a Game>,
}

impl<'a> FormContext<'a> {
    pub fn new(snapshot: &'a Snapshot, figures: &'a Figures<'a>, typed: &'a Typed) -> Self {
        let games = snapshot.state().games.of_season(snapshot.season_id).collect();
        Self { figures, season: figures.season, books: snapshot.books(), typed, games }
    }
}

/// Fields that offer a list. A link may preselect a team or a bowler by id, because the public pages identify
/// them that way.
impl FormContext<'_> {
    pub fn teams(&self, name: &str, label: &str) -> Field {
        Field::new(name, label, Control::Pick(self.team_options()))
            .current(self.team_in(name).map(|it| &it.name))
    }

    pub fn team_options(&self) -> Options {
        self.season.teams_by_number().iter().map(|team| (team.name.clone(), team.name.clone())).collect()
    }

    /// Returns a field that picks one of this season's bowlers.
    pub fn bowlers(&self) -> Field {
        let bowlers = bowlers::bowlers(self.figures, Week::LAST).into_iter().map(|bowler| bowler.person);
        self.pick_person("bowler", "Bowler", self.by_surname(bowlers))
    }

    /// Returns a field that offers this season's bowlers and then its teams. A team whose name matches a bowler
    /// is left out, because a singles league doesn't need both.
    pub fn payers(&self, label: &str) -> Field {
        let mut options =
            self.by_surname(bowlers::bowlers(self.figures, Week::LAST).into_iter().map(|it| it.person));
        let teams = self
            .team_options()
            .into_iter()
            .filter(|(name, _)| self.figures.people().matching(name).is_empty());
        options.extend(teams.map(|(name, shown)| (name, format!("{shown}, as a team"))));
        Field::new("payer", label, Control::Pick(options))
    }

    /// Returns a field that picks a person from any season.
    pub fn people(&self, name: &str, label: &str) -> Field {
        self.pick_person(name, label, self.by_surname(self.figures.people().iter()))
    }

    /// Returns a field that picks a bowler or a vacancy with a score in the picked week.
    pub fn bowlers_that_week(&self) -> Field {
        let with_a_game: BTreeSet<_> = self.tonight().filter_map(|game| game.placement.bowler).collect();
        let people = self.figures.people();
        let bowlers = people.iter().filter(|person| person.ids().any(|id| with_a_game.contains(&id)));
        let mut options = self.by_surname(bowlers);
        if self.tonight().any(|game| game.placement.bowler.is_none()) {
            options.push((VACANT.into(), "A vacancy".into()));
        }
        self.pick_person("bowler", "Bowler", options)
    }

    /// Returns a text field for any name, which suggests the known names.
    pub fn anyone(&self, name: &str, label: &str) -> Field {
        let known = self.by_surname(self.figures.people().iter().filter(|person| !person.erased));
        Field::new(name, label, Control::Text(known.into_iter().map(|(name, _)| name).collect()))
    }

    /// Returns a field that picks a scheduled week. If the season has no schedule, it offers every week up to
    /// the next one to be bowled.
    pub fn weeks(&self, name: &str, label: &str) -> Field {
        let mut weeks: Vec<_> = self.season.nights.keys().copied().collect();
        if weeks.is_empty() {
            weeks = (Week::FIRST.0..=self.figures.next_week().0).map(Week).collect();
        }
        let option = |week: Week| match self.season.date(week) {
            Some(date) => {
                (week.to_string(), format!("Week {week}, {}", self.figures.league.region.day(date)))
            }
            None => (week.to_string(), format!("Week {week}")),
        };
        Field::new(name, label, Control::PickNumber(weeks.into_iter().map(option).collect()))
    }

    /// Returns a week field that defaults to the week last bowled.
    pub fn this_week(&self) -> Field {
        self.weeks("week", "Week").value(self.week())
    }

    /// Returns a week field that defaults to the next week to be bowled.
    pub fn coming_week(&self, name: &str, label: &str) -> Field {
        let next = self.figures.next_week();
        let is_listed = self.season.nights.is_empty() || self.season.nights.contains_key(&next);
        self.weeks(name, label).current(is_listed.then_some(next))
    }

    pub fn game_numbers(&self) -> Field {
        let recorded = self.tonight().map(|game| game.placement.number);
        let most = recorded.fold(self.season.games_in(self.week()), u8::max);
        let options = (1..=most).map(|number| (number.to_string(), format!("Game {number}")));
        Field::new("game", "Game", Control::PickNumber(options.collect()))
    }

    pub fn segments(&self) -> Field {
        let option = |(weeks, number): (std::ops::RangeInclusive<Week>, u8)| {
            (
                number.to_string(),
                format!("{}, from week {}", segment_name(self.figures, number.into()), weeks.start()),
            )
        };
        let options = self.season.segments().into_iter().zip(1..=u8::MAX).map(option);
        Field::new("segment", "Part of the season", Control::PickNumber(options.collect()))
    }

    pub fn divisions(&self) -> Field {
        let known = self.season.divisions().into_iter().map(String::from);
        Field::new("division", "Division", Control::Text(known.collect()))
    }

    pub fn classes(&self) -> Field {
        Field::new("class", "Class", Control::Text(self.class_names()))
    }

    /// Returns the names of the classes that appear on the roster or in the rules.
    pub fn class_names(&self) -> Vec<String> {
        let on_roster = self.figures.people().iter().filter_map(|it| self.season.member(it).class.clone());
        let handicaps = self.season.rules.values().flat_map(|rules| &rules.handicap);
        let mut classes: Vec<_> =
            on_roster.chain(handicaps.flat_map(|it| it.classes.keys().cloned())).collect();
        classes.sort();
        classes.dedup();
        classes
    }

    /// Returns a field for reordering `people`, which starts with their current order.
    pub fn order(&self, people: &[&Person]) -> Field {
        let names: Vec<_> = people.iter().map(|person| self.figures.name(person.id)).collect();
        let options = names.iter().map(|&name| (name.into(), name.into())).collect();
        Field::new("bowlers", "From the lead-off", Control::Order(names.len(), options)).current(names)
    }

    fn pick_person(&self, name: &str, label: &str, options: Options) -> Field {
        let picked = self.person_in(name).map(|person| self.figures.name(person.id));
        Field::new(name, label, Control::Pick(options)).current(picked.or(self.typed.get(name)))
    }

    fn by_surname<'p>(&self, people: impl Iterator<Item = &'p Person>) -> Options {
        let mut people: Vec<_> = people.collect();
        people.sort_by_cached_key(|person| names::by_surname(person.name()));
        let option = |person: &Person| {
            let name = self.figures.name(person.id);
            if name == person.name() {
                return (name.into(), name.into());
            }
            (
                name.into(),
                format!("{name} ({})", cells::about(self.figures, person, self.figures.next_week())),
            )
        };
        people.into_iter().map(option).collect()
    }
}

/// Accessors for what the user has picked.
impl<'a> FormContext<'a> {
    pub fn week(&self) -> Week {
        let first = self.season.nights.keys().next().copied().unwrap_or(Week::FIRST);
        self.typed.parse("week").unwrap_or(self.figures.current_week().max(first))
    }

    /// Returns the week from which a form's settings apply, or `None` for the start of the season. Until the
    /// user picks a week, it returns the start of the period that is in force for the next night.
    pub fn first_week_of_period<T>(&self, periods: &BTreeMap<Week, T>) -> Option<Week> {
        if self.typed.all("from_week").next().is_some() {
            return self.typed.parse("from_week");
        }
        let (&first, _) = periods.range(..=self.figures.next_week()).next_back()?;
        (first > Week::FIRST).then_some(first)
    }

    pub fn night(&self) -> Option<&'a Night> {
        self.season.nights.get(&self.week())
    }

    pub fn team(&self) -> Option<&'a Team> {
        self.team_in("team")
    }

    pub fn person(&self) -> Option<&'a Person> {
        self.person_in("bowler")
    }

    pub fn member(&self) -> Cow<'a, Member> {
        self.person().map(|person| self.season.member(person)).unwrap_or_default()
    }

    pub fn tonight(&self) -> impl Iterator<Item = &'a Game> {
        let week = self.week();
        self.games.iter().copied().filter(move |game| game.placement.week == week)
    }

    /// Returns the picked bowler's games in the picked week.
    pub fn their_games(&self) -> impl Iterator<Item = &'a Game> {
        let person = self.person();
        let is_vacancy = self.typed.get("bowler") == Some(VACANT);
        self.tonight().filter(move |game| match person {
            Some(person) => person.is(game.placement.bowler),
            None => is_vacancy && game.placement.bowler.is_none(),
        })
    }

    fn team_in(&self, field: &str) -> Option<&'a Team> {
        let by_id = || self.season.teams.get(&self.typed.parse(field)?);
        self.season.team_named(self.typed.get(field)?).or_else(by_id)
    }

    fn person_in(&self, field: &str) -> Option<&'a Person> {
        let people = self.figures.people();
        let by_id = self.typed.parse(field).and_then(|id| people.get(id));
        by_id.or_else(|| people.find(self.typed.get(field)?).ok())
    }
}
