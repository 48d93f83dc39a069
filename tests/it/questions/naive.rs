//! Each report against the plainest way to work it out. PINFALL_TEST_SEEDS=20 tries that many associations.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{assert_has, association::*, report};
use crate::support::Db;

on_both_engines!(every_answer_agrees_with_a_naive_calculation);

const ALL: usize = WEEKS + 1;

fn every_answer_agrees_with_a_naive_calculation(db: Db) {
    let count = std::env::var("PINFALL_TEST_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in (0..count).map(|number| number * 2 + u64::from(db.is_postgres())) {
        println!("seed {seed}");
        let db = db.another();
        let seasons = association(&db, seed);
        let (monday, current) = (&seasons[..2], &seasons[1]);
        games(&db, &seasons);
        targets(&db, current);
        versus(&db, monday);
        records(&db, monday);
        outlook(&db, current);
        yearbook(&db, &seasons[1..]);
        verification(&db, &seasons);
        achievements(&db, current);
    }
}

fn sorted(rows: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut rows = Vec::from_iter(rows);
    rows.sort();
    rows
}

/// Games, pins and average.
fn sum(scores: &[i32]) -> String {
    let pins: i32 = scores.iter().sum();
    format!("{} {pins} {}", scores.len(), pins / scores.len() as i32)
}

fn games(db: &Db, seasons: &[Season]) {
    let lines = || seasons.iter().flat_map(|season| &season.lines);
    let bowled =
        || lines().flat_map(|line| (1..).zip(line.games.into_iter().flatten()).map(move |it| (line, it)));
    let bowler = seasons[1].bowlers().next().unwrap();
    type Keeps<'a> = &'a dyn Fn(&Line, i32) -> bool;
    let filters: [(&str, Keeps); 6] = [
        ("", &|_, _| true),
        (&format!("--bowler '{bowler}'"), &|line, _| line.bowler == bowler),
        ("--league Monday --team Owls --opponent Larks", &|line, _| {
            (line.league, line.team, line.opponent) == ("Monday", "Owls", "Larks")
        }),
        ("--lanes 4 --season 2024-25", &|line, _| line.lanes == "3-4" && line.season == "2024-25"),
        ("--from 2023-11-08 --to 2024-10-15", &|line, _| {
            ("2023-11-08"..="2024-10-15").contains(&&*line.date)
        }),
        ("--at-least 180 --at-most 200", &|_, score| (180..=200).contains(&score)),
    ];
    for (flags, keeps) in filters {
        let kept = || bowled().filter(|&(line, (_, score))| keeps(line, score));
        let row = |(
            Line { league, season, week, date, bowler, team, opponent, lanes, .. },
            (game, score),
        ): (&Line, (u8, i32))| {
            format!("{league} {season} {week} {date} {bowler} {team} {opponent} {lanes} {game} {score}")
        };
        let columns = "league season week date bowler team opponent lanes game score";
        assert_eq!(
            sorted(report(db, &format!("games --kind bowled {flags}"), columns)),
            sorted(kept().map(row))
        );

        let mut sums = BTreeMap::<_, Vec<_>>::new();
        kept().for_each(|(line, (_, score))| sums.entry((line.bowler, line.lanes)).or_default().push(score));
        let sums = sums.iter().map(|((bowler, lanes), scores)| {
            format!("{bowler} {lanes} {} {}", sum(scores), scores.iter().max().unwrap())
        });
        let columns = "bowler lanes games pins average high_game";
        assert_eq!(sorted(report(db, &format!("games --by bowler,lanes {flags}"), columns)), sorted(sums));
    }
    assert_eq!(db.table("games --kind absent").len(), 3 * lines().filter(|it| it.games.is_none()).count());
    for slip in ["34", "2-3", "x", "-"] {
        assert_has(
            &db.refused(&format!("games --lanes {slip}")),
            &format!("no match was on lanes \"{slip}\""),
        );
    }
}

fn targets(db: &Db, season: &Season) {
    let row = |bowler| {
        let scores = season.scores(bowler, ALL);
        let (pins, games) = (scores.iter().sum::<i32>(), scores.len() as i32);
        let lowest = |wanted| (0..=900).find(|series| (pins + series) / (games + 3) >= wanted);
        let now = pins / games;
        let [raise, keep, needed] =
            [now + 1, now, 185].map(|it| lowest(it).map(|it| it.to_string()).unwrap_or_default());
        format!("{bowler} {now} {raise} {keep} {needed}").trim().to_owned()
    };
    let shown = report(db, "targets --average 185 --league Monday", "bowler average to_raise to_keep needed");
    assert_eq!(shown, Vec::from_iter(season.bowlers().map(row)));
}

fn tallied(own: &[i32], other: &[i32]) -> String {
    let count = |sign| own.iter().zip(other).filter(|&(own, other)| (own - other).signum() == sign).count();
    format!(
        "{} {} {} {} {}",
        count(1),
        count(-1),
        count(0),
        own.iter().sum::<i32>(),
        other.iter().sum::<i32>()
    )
}

fn versus(db: &Db, seasons: &[Season]) {
    const GAMES: &str = "games_won games_lost games_tied pins their_pins";
    let mut expected = Vec::new();
    for season in seasons {
        for (line, won) in season.nights("Owls").into_iter().filter(|(line, _)| line.opponent == "Hawks") {
            let [own, other] = ["Owls", "Hawks"].map(|team| season.totals(team, line.week));
            let games = tallied(&own[..3], &other[..3]);
            expected.push(format!("{} {} {won} {} {games}", season.name, line.week, 4.0 - won));
        }
    }
    assert_eq!(
        report(db, "versus Owls Hawks --league Monday", &format!("season week won lost {GAMES}")),
        expected
    );

    let [one, another] = [0, 3].map(|place| seasons[1].bowlers().nth(place).unwrap());
    let nights = |name| {
        let lines = seasons.iter().flat_map(|season| &season.lines);
        lines.filter(move |line| line.bowler == name).filter_map(|line| Some((line, line.games?)))
    };
    let meeting = |(own, games): (&Line, [i32; 3])| {
        let (_, theirs) =
            nights(another).find(|(other, _)| other.date == own.date && other.team == own.opponent)?;
        Some(format!("{} {}", own.date, tallied(&games, &theirs)))
    };
    let shown = report(db, &format!("versus '{one}' '{another}' --league Monday"), &format!("date {GAMES}"));
    assert_eq!(shown, Vec::from_iter(nights(one).filter_map(meeting)));
}

fn records(db: &Db, seasons: &[Season]) {
    let shown = report(db, "records --league Monday", "record kind place name score");
    let of = |record: &str| sorted(shown.iter().filter_map(|row| Some(row.strip_prefix(record)?.to_owned())));
    let top_three = |feat: fn([i32; 3]) -> i32| {
        let best = |name| {
            let lines = seasons.iter().flat_map(|it| &it.lines).filter(|line| line.bowler == name);
            Some((name, lines.filter_map(|line| line.games).map(feat).max()?))
        };
        let bests: Vec<_> = NAMES.into_iter().filter_map(best).collect();
        let place = |pins| 1 + bests.iter().filter(|&&(_, other)| other > pins).count();
        let placed = bests.iter().filter(|&&(_, pins)| place(pins) <= 3);
        sorted(placed.map(|&(name, pins)| format!("{} {name} {pins}", place(pins))))
    };
    assert_eq!(of("scratch_game bowler "), top_three(|games| games.into_iter().max().unwrap()));
    assert_eq!(of("scratch_series bowler "), top_three(|games| games.into_iter().sum()));

    let mut table = Vec::from_iter(TEAMS.into_iter().zip(points(&seasons[0])));
    table.sort_by_key(|&(_, won)| Reverse((2.0 * won) as i32));
    let alone = (table[0].1 > table[1].1).then(|| format!("1 {} {}", table[0].0, table[0].1));
    assert_eq!(of("champion team "), Vec::from_iter(alone));
}

fn points(season: &Season) -> [f64; 4] {
    TEAMS.map(|team| season.nights(team).into_iter().map(|(_, won)| won).sum())
}

/// Every way that the last four matches can end.
fn outlook(db: &Db, season: &Season) {
    let mut endings = vec![points(season)];
    for (a, b, _) in (WEEKS - 1..=WEEKS).flat_map(matches) {
        let split = |(mut table, halves): ([f64; 4], u8)| {
            table[a] += f64::from(halves) / 2.0;
            table[b] += 4.0 - f64::from(halves) / 2.0;
            table
        };
        endings =
            endings.into_iter().flat_map(|it| (0..=8).map(move |halves| (it, halves))).map(split).collect();
    }
    let shown = db.table("outlook --league Monday");
    assert_eq!(shown.len(), TEAMS.len());
    for row in shown {
        let own = TEAMS.iter().position(|team| *team == &row["team"]).unwrap();
        let level_or_ahead =
            |table: &[f64; 4]| table.iter().filter(|&&other| other >= table[own]).count() - 1;
        let is_beaten = |table: &[f64; 4]| table.iter().any(|&other| other > table[own]);
        let most = endings.iter().map(|table| table[own]).fold(0.0, f64::max);
        assert_eq!(row["most_possible"], most.to_string());
        let is_sure = endings.iter().all(|table| level_or_ahead(table) == 0);
        let is_out_of_reach = points(season).iter().any(|&other| other > most);
        assert_eq!(
            (&row["status"] == "clinched", &row["status"] == "eliminated"),
            (is_sure, is_out_of_reach)
        );
        assert!(!is_out_of_reach || endings.iter().all(is_beaten));
    }
}

fn yearbook(db: &Db, seasons: &[Season]) {
    let mut expected = Vec::new();
    for (season, bowler) in seasons.iter().flat_map(|season| season.bowlers().map(move |it| (season, it))) {
        let all: Vec<_> = seasons.iter().flat_map(|season| season.scores(bowler, ALL)).collect();
        let composite = if all.len() >= 21 {
            format!(" {}", all.iter().sum::<i32>() / all.len() as i32)
        } else {
            String::new()
        };
        let own = sum(&season.scores(bowler, ALL));
        expected.push(format!(
            "{bowler} {} {} {own} {}{composite}",
            member_number(bowler),
            season.league,
            all.len()
        ));
    }
    let columns = "bowler member_id league games pins average composite_games composite";
    assert_eq!(sorted(report(db, "yearbook --year 2024-25", columns)), sorted(expected));
}

fn verification(db: &Db, seasons: &[Season]) {
    for bowler in seasons[1].bowlers().take(3) {
        let row = |season: &Season| {
            // Week 5 is on the day asked for.
            let scores = season.scores(bowler, if season.name == "2024-25" { 6 } else { ALL });
            let number = member_number(bowler);
            (!scores.is_empty())
                .then(|| format!("{number} {} {} {}", season.league, season.name, sum(&scores)))
        };
        let letter = format!("print verification '{bowler}' --on 2024-11-01");
        let shown = report(db, &letter, "member_id league season games pins average");
        assert_eq!(sorted(shown), sorted(seasons.iter().filter_map(row)));
        for proof in report(db, &letter, "league entry hash") {
            let [league, entry, hash] = proof.split(' ').collect::<Vec<_>>()[..] else { panic!("{proof}") };
            db.run(&format!("verify --league {league} --entry {entry} --hash {hash}"));
        }
    }
}

fn achievements(db: &Db, season: &Season) {
    let (mut expected, mut has_big) = (Vec::new(), Vec::new());
    for (line, games) in season.lines.iter().filter_map(|line| Some((line, line.games?))) {
        let mut earn = |what: String| expected.push(format!("{} {} {what}", line.week, line.bowler));
        if games == [games[0]; 3] {
            earn("triplicate".into());
        }
        let before = season.scores(line.bowler, line.week);
        let Some(average) = before.iter().sum::<i32>().checked_div(before.len() as i32) else { continue };
        for (number, _) in (1..).zip(games).filter(|&(_, pins)| pins >= average + 40) {
            earn(format!("game of 40 over average {number}"));
        }
        if games.iter().sum::<i32>() >= 560 && average <= 185 && !has_big.contains(&line.bowler) {
            has_big.push(line.bowler);
            earn("Big".into());
        }
    }
    assert!(expected.len() > 3);
    let shown = report(db, "achievements --whole-season --league Monday", "week bowler achievement game");
    assert_eq!(sorted(shown), sorted(expected));
}
