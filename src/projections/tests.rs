//! Random seasons, recorded through the decisions, and what must hold in all of them.

use clap::ValueEnum;
use fastrand::Rng;

use super::{Absence, Figures, Judgement, Outcome};
use crate::league::{
    BowlerId, Cause, Counts, Details, Draft, EntryNumber, Match, Membership, Points, Position, Preset, Rules,
    Score, Seat, State, TeamId, Week, round_robin,
    rules::{AgainstAbsent, HandicapMethod, Unopposed},
};

const WEEKS: u16 = 4;

fn any<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn random_rules(random: &mut Rng, team_size: u8) -> Rules {
    let mut rules = Preset::FourPoint.rules(team_size, random.u8(1..=4));
    let points = &mut rules.points;
    [points.game, points.series, points.bowler_game, points.bowler_series] =
        [(); 4].map(|()| any(random, &["0", "0.25", "1", "1.01", "3"]).parse().unwrap());
    points.against_absent = any(random, &[AgainstAbsent::Earns, AgainstAbsent::Wins, AgainstAbsent::Scores]);
    rules.forfeit.legal_lineup = random.u8(1..=team_size);
    [rules.forfeit.opponent, rules.forfeit.bye] = [(); 2].map(|()| any(random, Unopposed::value_variants()));
    rules.handicap = rules.handicap.filter(|_| random.bool()).map(|mut handicap| {
        use HandicapMethod::*;
        (handicap.method, handicap.negative) =
            (any(random, &[Individual, TeamBasis, TeamDifference]), random.bool());
        handicap
    });
    rules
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
        _ if draft.season().match_of(team, week).is_none() => Ok(()),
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
    for (pairings, week) in round_robin(&ids, WEEKS.into()).into_iter().zip((1..).map(Week)) {
        let matches = pairings.into_iter().map(|(team, opponent)| Match { team, opponent, lanes: None });
        draft.date_week(week, None).unwrap();
        draft.pair_week(week, matches.collect(), false).unwrap();
        teams.iter().for_each(|(team, bowlers)| random_night(random, &mut draft, week, *team, bowlers));
        if random.u8(..10) == 0 {
            draft.count_week(week, any(random, Counts::value_variants())).unwrap();
        }
    }
    draft
}

/// Game by game and position by position, and not by the rules' own formula.
fn points_on_offer(rules: &Rules) -> Points {
    let points = &rules.points;
    let rounds = (0..rules.games).map(|_| (points.game, points.bowler_game));
    let rounds = rounds.chain([(points.series, points.bowler_series)]);
    rounds.flat_map(|(team, bowler)| (0..rules.team_size).map(move |_| bowler).chain([team])).sum()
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
                let offered: Points = weeks.map(|week| points_on_offer(season.rules_in(week))).sum();
                let Outcome { won, lost, unearned, pending } = standing.outcome;
                assert_eq!(won + lost + unearned + pending, offered, "seed {seed}, week {through}");
                assert!(
                    [won, lost, unearned, pending].iter().all(|&part| part >= Points::ZERO),
                    "seed {seed}"
                );
            }
        }
        for figured in figures.nights.values().flat_map(|night| &night.matches) {
            if let [a, b] = &figured.sides[..] {
                assert!(a.outcome.won <= b.outcome.lost, "seed {seed}: a point was won that no one lost");
                assert!(b.outcome.won <= a.outcome.lost, "seed {seed}: a point was won that no one lost");
            }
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
