//! Random seasons, recorded through the decisions, and what must hold in all of them.

use clap::ValueEnum;
use fastrand::Rng;

use super::{Absence, Contest, Figures, Judgement, Outcome, total};
use crate::{
    league::{
        BowlerId, Cause, Counts, DecidedBy, Details, Draft, Entering, EntryNumber, GameRange, Match,
        Membership, Playoff, PlayoffFormat, Points, Position, Preset, Rules, Score, Season, Seat, State,
        TeamId, Week, round_robin,
        rules::{Opponents, Unopposed},
    },
    reports::{
        Check, Explain, ExplainAverage, ExplainHandicap, ExplainMatch, ExplainPlace, Recap, SeasonReport,
        StandingsSheet,
    },
    sheets::{SETTINGS, SettingKind, change_rules},
};

const WEEKS: u16 = 4;

fn any<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Any setting can be drawn. One that contradicts those before it is passed over.
fn random_rules(random: &mut Rng, team_size: u8) -> Rules {
    let mut rules = Preset::FourPoint.rules(team_size, random.u8(1..=4));
    for setting in SETTINGS
        .iter()
        .filter(|setting| !["team_size", "games", "segments.start_weeks"].contains(&setting.key))
    {
        let value = match setting.kind {
            SettingKind::Whole(least, most) => {
                let likely = any(random, &[5, 250, 900]);
                random.i32(least..=most.min(likely)).to_string()
            }
            SettingKind::Percent => any(random, &["80", "2/3", "100"]).into(),
            SettingKind::Penalty | SettingKind::Margin => any(random, &["0", "15", "10%"]).into(),
            SettingKind::Points => any(random, &["0", "0.25", "1", "1.01", "3"]).into(),
            SettingKind::PointsList => any(random, &["1", "4, 2, 1", "2, 2, 1, 1, 1, 1"]).into(),
            SettingKind::YesNo => random.bool().to_string(),
            SettingKind::Choice(choices) => any(random, choices).into(),
            SettingKind::Weeks => unreachable!("the points are added up over one segment"),
        };
        if random.u8(..3) == 0 {
            rules =
                change_rules(&rules, &[(setting.key.into(), value)]).map_or(rules, |(changed, _)| changed);
        }
    }
    Rules { handicap: rules.handicap.filter(|_| random.u8(..4) > 0), ..rules }
}

/// Few different totals, so that ties are common.
fn random_score(random: &mut Rng) -> Option<Score> {
    Some(match random.u8(..40) {
        0 => return None,
        1..=6 => Score::Absent,
        7..=9 => Score::Vacant,
        10 => Score::Partial(73),
        11 | 12 => {
            Score::Frames { pins: 30, frames: random.u8(1..10), cause: any(random, Cause::value_variants()) }
        }
        _ => Score::Bowled(any(random, &[140, 150, 230])),
    })
}

fn start(rules: Rules) -> Draft {
    let mut draft = Draft::new(State::default(), EntryNumber(1), Position(0));
    draft.found_league("Made Up").unwrap();
    draft.start_season("2026", Some(rules)).unwrap();
    draft
}

fn form_team(draft: &mut Draft, number: usize, size: u8) -> (TeamId, Vec<BowlerId>) {
    let team = draft.form_team(&format!("Team {number}"), None).unwrap();
    let enrol = |position| {
        let bowler = draft.register(Details::named(format!("Bowler {number} {position}"))).unwrap();
        draft.assign(bowler, Membership::Team(team), Week::FIRST).unwrap();
        draft
            .set_entering_average(
                bowler,
                (position % 2 == 0).then_some(Entering { average: 160, source: None }),
            )
            .unwrap();
        bowler
    };
    (team, (1..=size).map(enrol).collect())
}

fn record(draft: &mut Draft, week: Week, (team, bowler): (TeamId, BowlerId), number: u8, score: Score) {
    let seat = Seat { week, bowler: Some(bowler), team: Some(team), position: None, date: None };
    draft.record_game(Seat { position: draft.usual_position(seat, number), ..seat }, number, score).unwrap();
}

fn random_night(random: &mut Rng, draft: &mut Draft, week: Week, team: TeamId, bowlers: &[BowlerId]) {
    let rules = draft.season().rules_in(week).clone();
    for number in 1..=if random.u8(..8) == 0 { random.u8(..rules.games) } else { rules.games } {
        for &bowler in bowlers {
            random_score(random)
                .into_iter()
                .for_each(|score| record(draft, week, (team, bowler), number, score));
        }
    }
    match random.u8(..12) {
        _ if !draft.season().has_a_match(team, week, None) => Ok(()),
        0 | 1 => {
            let games = (1..=rules.games).filter(|_| random.u8(..3) > 0).collect();
            draft.declare_forfeit(team, week, games, random.bool().then_some(Unopposed::Wins))
        }
        2 => draft.rule_on_points(team, week, Some(rules.points.game), None),
        _ => Ok(()),
    }
    .unwrap();
}

fn random_season(random: &mut Rng) -> Draft {
    let team_size = random.u8(1..=5);
    let mut draft = start(random_rules(random, team_size));
    let later_rules = random_rules(random, team_size);
    draft.change_rules(Week(3), |_, _| Ok((later_rules.clone(), Vec::new()))).unwrap();
    let teams: Vec<_> =
        (1..=random.usize(2..=5)).map(|number| form_team(&mut draft, number, team_size)).collect();
    let ids: Vec<_> = teams.iter().map(|&(team, _)| team).collect();
    if random.u8(..4) == 0 {
        draft.withdraw_team(ids[0], Week(random.u16(1..=WEEKS))).unwrap();
    }
    let mut rounds = round_robin(&ids, (WEEKS * 4).into()).into_iter();
    for week in (1..=WEEKS).map(Week) {
        let games = draft.season().games_in(week);
        let mut matches = Vec::new();
        for games in GameRange::shares(games, if random.bool() { 1 } else { random.u8(1..=games) }) {
            let games = draft.match_games(week, Some(games)).unwrap();
            let pairings = rounds.next().unwrap().into_iter();
            matches.extend(pairings.map(|(team, opponent)| Match { team, opponent, lanes: None, games }));
        }
        draft.date_week(week, None).unwrap();
        draft.pair_week(week, matches, false).unwrap();
        teams.iter().for_each(|(team, bowlers)| random_night(random, &mut draft, week, *team, bowlers));
        if random.u8(..10) == 0 {
            draft.count_week(week, any(random, Counts::value_variants())).unwrap();
        }
    }
    draft
}

/// Game by game and position by position, and not by the rules' own formula.
fn points_on_offer(season: &Season, team: TeamId, week: Week) -> Points {
    let (rules, playing) =
        (season.rules_in(week), season.teams.values().filter(|team| team.plays_in(week)).count());
    let points = &rules.points;
    let (opponents, series) = match points.opponents {
        Opponents::All => (playing - 1, 1),
        Opponents::Scheduled => (1, season.matches_of(team, week).count()),
    };
    let rounds = (0..rules.games).map(|_| (points.game, points.bowler_game));
    let rounds = rounds.chain((0..series).map(|_| (points.series, points.bowler_series)));
    let from_one: Points =
        rounds.flat_map(|(team, bowler)| (0..rules.team_size).map(move |_| bowler).chain([team])).sum();
    let own = (0..rules.games).map(|_| points.own_average).chain(points.by_rank.first().copied());
    own.chain((0..opponents).map(|_| from_one)).sum()
}

#[test]
fn every_point_on_offer_is_won_lost_unearned_or_pending() {
    let mut verdicts_seen = Vec::new();
    for seed in 0..400 {
        let draft = random_season(&mut Rng::with_seed(seed));
        let (season, figures) = (draft.season(), Figures::of(&draft.state, draft.season_id));
        for through in 1..=WEEKS {
            for standing in figures.standings(Week::FIRST..=Week(through), None) {
                let counts = |week: &Week| season.nights[week].counts == Counts::Everything;
                let weeks =
                    (1..=through).map(Week).filter(counts).filter(|&week| standing.team.plays_in(week));
                let sides = figures
                    .sides(standing.team.id, &(Week::FIRST..=Week(through)))
                    .map(|(_, side)| side)
                    .collect::<Vec<_>>();
                let for_pins = sides
                    .iter()
                    .flat_map(|side| &side.allotments)
                    .filter(|it| matches!(it.contest, Contest::Pins { .. }));
                let for_pins = total(for_pins).won;
                let offered =
                    for_pins + weeks.map(|week| points_on_offer(season, standing.team.id, week)).sum();
                if let Some(each) = season
                    .rules_in(Week::FIRST)
                    .points
                    .per_pins
                    .filter(|_| through < 3 && standing.team.plays_in(Week(through)))
                {
                    assert_eq!(for_pins, Points::whole((standing.total_pins / each).into()), "seed {seed}");
                }
                let Outcome { won, lost, unearned, pending } = standing.outcome;
                assert_eq!(won + lost + unearned + pending, offered, "seed {seed}, week {through}");
                assert!(
                    [won, lost, unearned, pending].iter().all(|&part| part >= Points::ZERO),
                    "seed {seed}"
                );
            }
        }
        for (week, night) in &figures.nights {
            let allotted = |from: &super::Side, to: &super::Side| {
                total(from.allotments.iter().filter(|it| it.against == Some(to.team)))
            };
            for (a, b) in night.sides().flat_map(|a| night.sides().map(move |b| (a, b))) {
                assert!(
                    allotted(a, b).won <= allotted(b, a).lost,
                    "seed {seed}: a point was won that no one lost"
                );
            }
            let ranked = night
                .sides()
                .flat_map(|side| &side.allotments)
                .filter(|it| matches!(it.contest, Contest::Rank(_)));
            assert!(
                total(ranked).won <= season.rules_in(*week).points.by_rank.iter().copied().sum(),
                "seed {seed}"
            );
        }
        for figured in figures.nights.values().flat_map(|night| &night.matches) {
            verdicts_seen
                .extend(figured.sides.iter().flat_map(|side| side.rounds()).map(|round| round.judgement));
        }
    }
    use super::{Reason::*, Verdict::*};
    let bye = Absence::Bye;
    for (verdict, reason) in [
        (Won, Totals),
        (Tied, Totals),
        (Lost, Totals),
        (Lost, TooFewPresent),
        (Won, Target(bye)),
        (Unearned, Target(bye)),
        (Won, Outright(bye)),
        (Pending, ScoresMissing),
    ] {
        assert!(
            verdicts_seen.contains(&Judgement { verdict, reason }),
            "no night had a game {verdict:?} by {reason:?}"
        );
    }
}

/// Every team bowls every game, whether or not it is still in.
fn bowl_a_playoff(random: &mut Rng, draft: &mut Draft) -> Vec<TeamId> {
    let week = Week(WEEKS + 1);
    let mut teams: Vec<_> =
        draft.season().teams.keys().copied().filter(|&team| draft.season().plays(team, week)).collect();
    random.shuffle(&mut teams);
    if teams.len() < 2 {
        return Vec::new();
    }
    teams.truncate(random.usize(2..=teams.len()));
    let (format, by) =
        (any(random, PlayoffFormat::value_variants()), any(random, DecidedBy::value_variants()));
    let (games, rounds_a_night, ties) = (random.u8(1..=2), random.u8(1..=4), Vec::new());
    let playoff =
        Playoff { week, teams: teams.clone(), format, by, games, rounds_a_night, first_lane: None, ties };
    draft.arrange_playoff(playoff.clone(), None).unwrap();
    for (week, &team) in (week.0..=playoff.weeks().end().0)
        .map(Week)
        .flat_map(|week| teams.iter().map(move |team| (week, team)))
    {
        let bowlers: Vec<_> =
            draft.season().roster(draft.people(), team, week).iter().map(|person| person.id).collect();
        for (number, &bowler) in
            (1..=playoff.games_in(week)).flat_map(|number| bowlers.iter().map(move |it| (number, it)))
        {
            record(draft, week, (team, bowler), number, Score::Bowled(any(random, &[140, 150])));
        }
    }
    loop {
        let heats = Figures::of(&draft.state, draft.season_id).bracket.heats;
        let Some(tied) = heats.iter().position(|heat| heat.winner.is_none()) else { return teams };
        draft.break_playoff_tie(tied, any(random, &heats[tied].level())).unwrap();
    }
}

#[test]
fn a_playoff_settles_the_places_and_moves_no_point() {
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let mut draft = random_season(&mut random);
        let table = |draft: &Draft| {
            let table = Figures::of(&draft.state, draft.season_id).standings(Week::FIRST..=Week::LAST, None);
            Vec::from_iter(
                table.iter().map(|standing| (standing.team.id, standing.outcome, standing.total_pins)),
            )
        };
        let mut before = table(&draft);
        let teams = bowl_a_playoff(&mut random, &mut draft);
        let mut after = table(&draft);
        let winner = Figures::of(&draft.state, draft.season_id).bracket.winner();
        assert_eq!(winner, after.first().map(|first| first.0).filter(|_| !teams.is_empty()), "seed {seed}");
        assert!(after[..teams.len()].iter().all(|(team, ..)| teams.contains(team)), "seed {seed}");
        before.sort_by_key(|standing| standing.0);
        after.sort_by_key(|standing| standing.0);
        assert_eq!(before, after, "seed {seed}");
    }
}

#[test]
fn the_steps_of_a_nights_explanation_add_up_to_its_points_under_any_rules() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let mut draft = random_season(&mut random);
        bowl_a_playoff(&mut random, &mut draft);
        let figures = Figures::of(&draft.state, draft.season_id);
        for (&number, night) in &figures.nights {
            let week = Some(number);
            Recap { week, team: None }.document(&figures).unwrap();
            Check { week }.document(&figures).unwrap();
            StandingsSheet { week }.document(&figures, EntryNumber(1), "").unwrap();
            for bowler in night.lines.iter().filter_map(|line| Some(line.person?.name().to_owned())).take(2) {
                ExplainAverage { bowler: bowler.clone(), week, through: None }.explain(&figures).unwrap();
                ExplainHandicap { bowler, week }.explain(&figures).unwrap();
            }
            for side in night.sides().filter(|side| !side.is_ruled && !side.allotments.is_empty()) {
                let team = figures.season.team_name(side.team).to_owned();
                ExplainPlace { team: team.clone(), week, whole_season: false, whole_league: false }
                    .explain(&figures)
                    .unwrap();
                let steps = ExplainMatch { team, week }
                    .explain(&figures)
                    .unwrap()
                    .with_corrections(&[])
                    .data
                    .unwrap();
                let gives_points = |topic: &str| {
                    topic.starts_with("series")
                        || topic.starts_with("game") && topic != "game_cap"
                        || ["opponent", "own_average", "rank", "pins"].contains(&topic)
                };
                let steps = steps.rows.iter().filter(|row| gives_points(&row[0].value.to_string()));
                let explained: Points =
                    steps.map(|row| row[1].value.to_string().parse::<Points>().unwrap()).sum();
                assert_eq!(explained, side.outcome.won, "seed {seed}, week {number}");
            }
        }
    }
}

#[test]
fn the_blind_offered_first_is_that_of_the_absentee_with_the_most_games() {
    let mut draft = start(Preset::FourPoint.rules(3, 2));
    let (team, bowlers) = form_team(&mut draft, 1, 4);
    for (week, index, number) in [(1, 1, 1), (1, 2, 1), (1, 2, 2), (1, 3, 1), (1, 3, 2), (2, 3, 1)] {
        record(&mut draft, Week(week), (team, bowlers[index]), number, Score::Bowled(150));
    }
    let offered = Figures::of(&draft.state, draft.season_id).blinds_on_offer(team, Week(2));
    assert_eq!(Vec::from_iter(offered.iter().map(|person| person.id)), [bowlers[2], bowlers[1], bowlers[0]]);
}
