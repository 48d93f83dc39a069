//! Who has earned what in the league's table of achievements.

use std::collections::HashSet;

use super::{Basis, Counted, Figures, Line, earned::Earned, highs::can_win, racks::Racks};
use crate::league::{Achievement, AchievementKind, AchievementOccasion, Person, Score, names};

/// The parts of a bowler's night that achievements depend on.
struct Attempt<'f, 'a> {
    /// The games that were bowled in full and are eligible for awards.
    games: Vec<Counted<'a>>,
    series: Option<(i32, u8)>,
    average: Option<i32>,
    line: &'f Line<'a>,
}

/// Returns the achievements earned in the whole season, in the order bowled.
pub fn achievements(figures: &Figures<'_>) -> Vec<Earned> {
    figures.earned.get_or_init(|| find_achievements(figures)).clone()
}

fn find_achievements(figures: &Figures<'_>) -> Vec<Earned> {
    let table = figures.season.latest_rules().achievements.table();
    if table.is_empty() {
        return Vec::new();
    }
    let mut lines: Vec<_> = figures.lines().collect();
    lines.sort_by_key(|line| (line.date, line.week));
    let mut earned = Vec::new();
    let mut had = HashSet::new();
    for (line, person) in lines.into_iter().filter_map(|line| Some((line, line.person?))) {
        let attempt = self::attempt(figures, line);
        let mut tonight = HashSet::new();
        for achievement in table.iter().filter(|it| is_open_to(figures, it, person, &attempt)) {
            for (game, pins) in attempt.award_scores(achievement.kind) {
                let title = achievement.title();
                let is_first = had.insert((person.id, names::key(&title)));
                // Two rows of the table may be different ways to earn one award, which is given only once
                // for a game or series.
                if (is_first || !achievement.once_a_season) && tonight.insert((names::key(&title), game)) {
                    let token =
                        AchievementOccasion { bowler: person.id, week: line.week, game, achievement: title };
                    let handed_over = marks_of(figures, &token, person, achievement);
                    let team = line.team;
                    let date = line.date;
                    let average = attempt.average;
                    earned.push(Earned { token, team, date, pins, average, handed_over });
                }
            }
        }
    }
    earned
}

/// Returns the awards that were handed over but are no longer earned, because of a correction or a change
/// to the table.
pub fn no_longer_earned<'a>(figures: &Figures<'a>, earned: &[Earned]) -> Vec<&'a AchievementOccasion> {
    let is_earned = |token: &AchievementOccasion| earned.iter().any(|it| it.handed_over.contains(token));
    figures.season.handed_over.iter().filter(|token| !is_earned(token)).collect()
}

fn marks_of(
    figures: &Figures<'_>,
    token: &AchievementOccasion,
    person: &Person,
    achievement: &Achievement,
) -> Vec<AchievementOccasion> {
    let is_its = |mark: &&AchievementOccasion| {
        let is_that_time = achievement.once_a_season || (mark.week, mark.game) == (token.week, token.game);
        person.is(mark.bowler) && is_that_time && achievement.is_called(&mark.achievement)
    };
    figures.season.handed_over.iter().filter(is_its).cloned().collect()
}

fn attempt<'a, 'f>(figures: &Figures<'a>, line: &'f Line<'a>) -> Attempt<'f, 'a> {
    let is_whole = |score: &Score| !matches!(score, Score::Frames { .. });
    let games = line.games.iter().map(|played| played.game);
    let games = games.filter(|game| is_whole(&game.score) && can_win(figures, game));
    let series = line.highs_among(figures, |game| can_win(figures, game)).series;
    let has_one = !matches!(line.average.basis, Basis::Tonight(_) | Basis::Vacancy);
    Attempt {
        games: games.filter_map(|game| Counted::of(game, figures.season)).collect(),
        series: series.map(|pins| (pins, figures.season.rules_in(line.week).games)),
        average: has_one.then_some(line.average.pins),
        line,
    }
}

fn is_open_to(
    figures: &Figures<'_>,
    achievement: &Achievement,
    person: &Person,
    attempt: &Attempt<'_, '_>,
) -> bool {
    let member = figures.season.member(person);
    let line = attempt.line;
    let games = || member.carried.tally.games + figures.earlier(person, line.week, line.date).count() as i32;
    achievement.average_up_to.is_none_or(|most| attempt.average.is_some_and(|average| average <= most))
        && (achievement.class.is_none() || achievement.class == member.class)
        && achievement.after_games.is_none_or(|needed| games() >= needed)
}

impl Attempt<'_, '_> {
    /// Returns each time that the bowler made the achievement, as the game number and the pins. The game number
    /// is `None` if the achievement takes several games.
    fn award_scores(&self, kind: AchievementKind) -> Vec<(Option<u8>, i32)> {
        let is_over =
            |pins: i32, games: u8, by| self.average.is_some_and(|it| pins - it * i32::from(games) >= by);
        match kind {
            AchievementKind::Game(least) => self.games_where(|game| game.pins >= least),
            AchievementKind::GameOverAverage(by) => self.games_where(|game| is_over(game.pins, 1, by)),
            AchievementKind::Series(least) => self.series_where(|pins, _| pins >= least),
            AchievementKind::SeriesOverAverage(by) => {
                self.series_where(|pins, games| is_over(pins, games, by))
            }
            AchievementKind::Triplicate => Vec::from_iter(self.triplicate().map(|pins| (None, pins))),
            AchievementKind::CleanGame => self.cards_where(Racks::is_clean),
            AchievementKind::AllSpareGame => self.cards_where(Racks::is_all_spares),
            AchievementKind::Dutch200 => self.cards_where(Racks::is_dutch),
            AchievementKind::StrikesInARow(least) => {
                self.cards_where(|racks| racks.longest_string() as i32 >= least)
            }
            AchievementKind::Split(leave) => self.cards_where(|racks| racks.converts(leave)),
        }
    }

    fn games_where(&self, does_it: impl Fn(&Counted<'_>) -> bool) -> Vec<(Option<u8>, i32)> {
        let games = self.games.iter().filter(|game| does_it(game));
        games.map(|counted| (Some(counted.game.placement.number), counted.pins)).collect()
    }

    fn cards_where(&self, does_it: impl Fn(&Racks) -> bool) -> Vec<(Option<u8>, i32)> {
        self.games_where(|it| matches!(&it.game.score, Score::Balls(card) if does_it(&Racks::of(card))))
    }

    fn series_where(&self, does_it: impl Fn(i32, u8) -> bool) -> Vec<(Option<u8>, i32)> {
        Vec::from_iter(
            self.series.filter(|&(pins, games)| does_it(pins, games)).map(|(pins, _)| (None, pins)),
        )
    }

    /// Returns the repeated score, if three consecutive games have the same score.
    fn triplicate(&self) -> Option<i32> {
        let repeats = |game: &Counted<'_>, next: &Counted<'_>| {
            game.pins == next.pins
                && next.game.placement.number.checked_sub(game.game.placement.number) == Some(1)
        };
        self.games.chunk_by(repeats).find(|run| run.len() >= 3).map(|run| run[0].pins)
    }
}
