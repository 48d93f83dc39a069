//! Decides which league night it is. Every page and report that has to choose a week asks this module.
//!
//! The calendar decides first, using today's date in the league. If no night falls on that date, the scores
//! decide.

use chrono::NaiveDate;

use super::{
    Figures, Played,
    sheets::{lacks_scores, new_date, pairings, pairings_of, postponement, sheet_of, sheets},
};
use crate::league::{Game, Match, Person, Points, TeamId, Week};

/// Returns the week that scores are entered for. That is today's league night, even if an earlier night's
/// scores have not been entered. Otherwise it is the week of a make-up that is set for today, or else the
/// week that is due.
pub fn tonight(figures: &Figures<'_>) -> Week {
    let league_night = figures.today.and_then(|today| league_night_on(figures, today));
    let make_up =
        make_ups_today(figures).into_iter().find(|(week, sheet)| lacks_scores(figures, sheet, *week));
    league_night.or(make_up.map(|(week, _)| week)).unwrap_or_else(|| week_to_score(figures))
}

/// Returns the week that the scoreboard shows. A finished night stays up until the next night's date or
/// first ball, and a pre-bowl never changes the week.
pub fn week_on_the_scoreboard(figures: &Figures<'_>) -> Week {
    let league_night = figures.today.and_then(|today| league_night_on(figures, today));
    let make_up = || make_ups_today(figures).first().map(|&(week, _)| week);
    let being_bowled = || {
        let games = figures.lines().flat_map(|line| &line.games).map(|played| played.game);
        let games: Vec<_> = games.filter(|game| !is_pre_bowl(figures, game)).collect();
        let week = games.iter().max_by_key(|game| game.version)?.placement.week;
        let is_live = |game: &&Game| game.placement.week == week && game.score.is_in_progress();
        games.iter().any(is_live).then_some(week)
    };
    let week = league_night.or_else(make_up).or_else(being_bowled);
    week.unwrap_or_else(|| on_the_schedule(figures, last_week_begun(figures)))
}

/// Returns the league night that is still to be bowled. That is today's night until its scores are all in,
/// and then the next. After the last night, the result is a week that is not on the schedule.
pub fn coming_week(figures: &Figures<'_>) -> Week {
    let league_night = figures.today.and_then(|today| league_night_on(figures, today));
    league_night.filter(|&week| awaits_scores(figures, week)).unwrap_or_else(|| figures.next_week())
}

/// Returns the league night whose lanes bowlers are told of. That is [`coming_week`], unless that night is over
/// for every team and only its scores are still to come.
pub fn week_to_announce(figures: &Figures<'_>) -> Week {
    let week = coming_week(figures);
    let Some(today) = figures.today else { return week };
    let is_over = figures.season.date(week).is_some_and(|day| day < today)
        && figures.season.teams.keys().all(|&team| coming_week_of(figures, team) != week)
        && figures.season.date(figures.week_after(week)).is_some_and(|next| today <= next);
    if is_over { figures.week_after(week) } else { week }
}

/// Returns the night that a team is in the middle of, or else bowls next. Other teams' scores don't advance
/// it.
pub fn coming_week_of(figures: &Figures<'_>, team: TeamId) -> Week {
    let current = figures.current_week();
    let week = if is_still_to_bowl(figures, team, current) { current } else { figures.next_week() };
    let Some(today) = figures.today else { return week };
    let week = if is_only_on_paper(figures, team, week, today) { figures.week_after(week) } else { week };

    // A match today comes before that week's match, and so does a make-up on an earlier day.
    let usual_day = day_of(figures, team, week);
    let comes_first = |other: Week, day: NaiveDate| {
        let is_a_make_up = new_date(figures, team, other).is_some();
        day == today || (is_a_make_up && day > today && usual_day.is_none_or(|usual| day < usual))
    };
    let days = figures.season.nights.keys().filter_map(|&other| Some((day_of(figures, team, other)?, other)));
    let sooner =
        days.filter(|&(day, other)| comes_first(other, day) && team_lacks_scores(figures, team, other));
    sooner.min().map_or(week, |(_, other)| other)
}

/// Returns the night that one bowler is in the middle of, or else bowls next. It advances once the bowler's
/// own last game is over, as it is after a pre-bowl.
pub fn coming_week_for(figures: &Figures<'_>, person: &Person) -> Week {
    let member = figures.season.member(person);
    let current = figures.current_week();
    let mut bowled_for = figures.lines_in(current, person.id).filter_map(|line| line.team);
    let week = match bowled_for.find(|&team| is_still_to_bowl(figures, team, current)) {
        Some(team) => coming_week_of(figures, team),
        None => {
            let team = member.team(coming_week(figures));
            let teams_week = team.map(|team| coming_week_of(figures, team));
            teams_week.filter(|&week| member.team(week) == team).unwrap_or_else(|| coming_week(figures))
        }
    };
    let mut last_games =
        figures.lines_in(week, person.id).filter_map(|line| line.game(figures.season.games_in(week)));
    if last_games.any(|played| played.pins.is_some()) { figures.week_after(week.max(current)) } else { week }
}

/// Returns the week that is scheduled for this date. If two weeks share the date, returns the first that
/// still lacks scores.
pub fn league_night_on(figures: &Figures<'_>, day: NaiveDate) -> Option<Week> {
    let nights = figures.season.nights.iter().filter(|(_, night)| night.date == Some(day));
    let weeks: Vec<Week> = nights.map(|(&week, _)| week).collect();
    weeks.iter().find(|&&week| awaits_scores(figures, week)).or(weeks.last()).copied()
}

/// Returns the date that a team's match is set for, which is the date that it was postponed to, or else the
/// week's own.
pub fn day_of(figures: &Figures<'_>, team: TeamId, week: Week) -> Option<NaiveDate> {
    new_date(figures, team, week).or(figures.season.date(week))
}

pub fn is_today(figures: &Figures<'_>, day: Option<NaiveDate>) -> bool {
    day.is_some() && day == figures.today
}

/// Returns whether the match was postponed, and its new date has not come or is not set.
pub fn is_put_off(figures: &Figures<'_>, sheet: &Match, week: Week) -> bool {
    postponement(figures, sheet, week).is_some_and(|until| until.is_none() || until > figures.today)
}

/// Returns whether the game was bowled ahead of its team's match.
pub fn is_pre_bowl(figures: &Figures<'_>, game: &Game) -> bool {
    let at = game.placement;
    let Some((bowled, team)) = at.date.zip(at.team) else { return false };
    match day_of(figures, team, at.week) {
        Some(due) => bowled < due,
        None => at.week >= figures.current_week(),
    }
}

/// Returns whether any match of the week that was not postponed still lacks scores.
pub fn awaits_scores(figures: &Figures<'_>, week: Week) -> bool {
    let is_open =
        |sheet: &Match| postponement(figures, sheet, week).is_none() && lacks_scores(figures, sheet, week);
    sheets(figures, week).iter().any(is_open)
}

fn make_ups_today(figures: &Figures<'_>) -> Vec<(Week, Match)> {
    let mut make_ups = Vec::new();
    for (&week, night) in &figures.season.nights {
        let teams = night.postponed.iter().filter(|(_, until)| is_today(figures, **until));
        make_ups.extend(teams.map(|(&team, _)| (week, sheet_of(figures, team, week))));
    }
    make_ups
}

fn team_lacks_scores(figures: &Figures<'_>, team: TeamId, week: Week) -> bool {
    let bowls = sheets(figures, week).iter().any(|sheet| sheet.has(team));
    bowls && !figures.season.is_carried(week) && lacks_scores(figures, &Match::alone(team), week)
}

fn has_begun(figures: &Figures<'_>, team: TeamId, week: Week) -> bool {
    figures.nights.get(&week).is_some_and(|night| night.lines_of(team).next().is_some())
}

/// Returns whether the team has yet to finish a week that is under way. A team with a bye need not bowl, so
/// it counts only once it has begun.
fn is_still_to_bowl(figures: &Figures<'_>, team: TeamId, week: Week) -> bool {
    let has_an_opponent = figures.season.all_meet(week)
        || pairings_of(figures, team, week).iter().any(|it| it.opponent.is_some());
    (has_an_opponent || has_begun(figures, team, week))
        && postponement(figures, &sheet_of(figures, team, week), week).is_none()
        && team_lacks_scores(figures, team, week)
}

/// Returns whether the night is over by the calendar, though its scores are not in, and the next night is
/// still to come. A night that was begun yesterday is not over, because it may have run past midnight.
fn is_only_on_paper(figures: &Figures<'_>, team: TeamId, week: Week, today: NaiveDate) -> bool {
    let Some((day, next)) = day_of(figures, team, week).zip(figures.season.date(figures.week_after(week)))
    else {
        return false;
    };
    let runs_late = day.succ_opt() == Some(today) && has_begun(figures, team, week);
    day < today && today <= next && !runs_late
}

/// Returns the week that is due. That is the last week under way while it lacks scores, and then the next
/// week.
pub fn week_to_score(figures: &Figures<'_>) -> Week {
    let current = figures.current_week();
    let is_ours = current >= Week::FIRST && !figures.season.is_carried(current);
    let next = figures.week_after(current);
    let stays = is_ours && awaits_scores(figures, current);
    let week = if stays || figures.season.check_week(next).is_err() { current } else { next };
    on_the_schedule(figures, week_being_bowled(figures).unwrap_or(week))
}

/// Returns a week after the current one that has a game in progress. A week is not under way until a game
/// is over, but its first ball begins it. A pre-bowl's ball does not.
pub fn week_being_bowled(figures: &Figures<'_>) -> Option<Week> {
    let is_live = |played: &Played<'_>| played.pins.is_none() && played.game.placement.date.is_none();
    let mut later = figures.nights.range(figures.current_week().next()..);
    let begun = later.find(|(_, night)| night.lines.iter().flat_map(|line| &line.games).any(is_live));
    begun.map(|(&week, _)| week)
}

/// Returns the last week with a ball or a score that is not a pre-bowl.
pub fn last_week_begun(figures: &Figures<'_>) -> Week {
    week_being_bowled(figures).unwrap_or(figures.current_week())
}

/// Returns the weeks between these two that have no score at all, and have a match that was not begun,
/// decided or postponed.
pub fn unbowled_between(figures: &Figures<'_>, after: Week, before: Week) -> Vec<Week> {
    let is_open =
        |week| pairings(figures, week).iter().any(|pairing| postponement(figures, pairing, week).is_none());
    let between = figures.nights.keys().copied().filter(|&week| after < week && week < before);
    between.filter(|&week| !is_bowled(figures, week) && is_open(week)).collect()
}

/// Returns whether the night itself has taken place, or its points were settled without it.
pub fn is_bowled(figures: &Figures<'_>, week: Week) -> bool {
    figures.season.is_carried(week)
        || figures.nights.get(&week).is_some_and(|night| {
            let sides = || night.sides();
            night.is_under_way
                || sides().any(|side| side.outcome.decided() > Points::ZERO)
                    && sides().all(|side| side.outcome.pending == Points::ZERO)
        })
}

/// Returns `week` if the schedule has it, and otherwise the nearest scheduled week. Carried standings can
/// end on a week outside the schedule.
pub fn on_the_schedule(figures: &Figures<'_>, week: Week) -> Week {
    if figures.season.check_week(week).is_ok() {
        return week;
    }
    let weeks = || figures.season.nights.keys().copied();
    weeks().find(|&later| later > week).or(weeks().next_back()).unwrap_or(Week::FIRST)
}
