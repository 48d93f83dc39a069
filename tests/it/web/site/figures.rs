//! An explanation explains the figure that was tapped, on made-up seasons with divisions, segments and entering
//! averages.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::*;

const TEAMS: [&str; 5] = ["Ants", "Bees", "Cats", "Dogs", "Eels"];

pub fn season(random: &mut Rng, weeks_bowled: u8) -> Db {
    let db = Db::sqlite();
    db.run(
        "league start Seeded Winter --team-size 1 --games 2 --set average.established_after=5 \
         --set segments.start_weeks=[1,3]",
    );
    let entering = |team| format!("{team},{team} Captain,{}\n", random.u8(130..200));
    let roster = "team,bowler,entering_average\n".to_owned() + &TEAMS.map(entering).concat();
    db.run(&format!("import roster {}", db.file("roster.csv", roster)));
    // The last team is in no division.
    for (team, division) in TEAMS.iter().zip(["East", "East", "West", "West"]) {
        db.run(&format!("team division {team} {division}"));
    }
    db.run("schedule generate --weeks 4 --first-date 2025-09-02");
    let mut scores = "week,bowler,game1,game2\n".to_owned();
    for (week, team) in (1..=weeks_bowled).flat_map(|week| TEAMS.map(|team| (week, team))) {
        scores += &format!("{week},{team} Captain,{},{}\n", random.u8(110..240), random.u8(110..240));
    }
    if weeks_bowled > 0 {
        db.run(&format!("import scores {}", db.file("scores.csv", scores)));
    }
    db.run("account make-public");
    db
}

/// The figure in an explanation's first sentence.
fn answer(html: &str) -> String {
    let text = html.split_once("class=\"explanation\"").unwrap().1;
    let leads = ["The average is ", "The handicap is ", " is in place ", " has "];
    let start = leads.iter().filter_map(|lead| Some(text.find(lead)? + lead.len())).min().unwrap();
    text[start..].split([' ', ':']).next().unwrap().to_owned()
}

#[test]
fn every_explanation_gives_the_figure_that_led_to_it() {
    let odd_rules =
        "rules set average.last_games=5 average.entering=blended average.rounding=nearest points.by_rank=2,1";
    for (seed, weeks_bowled, is_closed, change) in [
        (1, 2, false, None),
        (2, 3, false, Some(odd_rules)),
        (3, 4, true, None),
        (4, 2, false, Some("rules set points.opponents=all standings.tie_break=head-to-head")),
        (5, 2, false, Some("schedule generate --weeks 4 --opponents 2 --replace")),
    ] {
        let db = season(&mut Rng::with_seed(seed), weeks_bowled);
        change.map(|line| db.run(&format!("{line} --reason Voted")));
        if is_closed {
            db.run("season close");
        }
        let server = db.serve();
        let (mut unread, mut seen) = (vec!["/leagues/Seeded".to_owned()], BTreeSet::new());
        let (client, mut answers) = (server.anonymous(), HashMap::new());
        while let Some(address) = unread.pop() {
            let html = page(&client, &address);
            for link in html.split("<a href=\"").skip(1).filter(|link| link.starts_with("/leagues/")) {
                let (to, rest) = link.split_once('"').unwrap();
                let (to, text) = (to.replace("&amp;", "&"), rest.split(['>', '<']).nth(1).unwrap());
                // A place's explanation leads to each match by its week.
                if to.contains("/why/") && !address.contains("place/") {
                    let answer = answers.entry(to.clone()).or_insert_with(|| answer(&page(&client, &to)));
                    assert_eq!(
                        text.trim_start_matches("Points: "),
                        *answer,
                        "seed {seed}: {address} leads to {to}"
                    );
                }
                unread.extend(seen.insert(to.clone()).then_some(to));
            }
            unread.extend(
                addresses(&html)
                    .into_iter()
                    .filter(|to| to.starts_with("/leagues/") && seen.insert(to.clone())),
            );
        }
        let later_half = (weeks_bowled > 2).then_some("season-place");
        for kind in ["average", "season-average", "handicap", "match", "place"].into_iter().chain(later_half)
        {
            assert!(
                answers.keys().any(|to| to.contains(&format!("/why/{kind}/"))),
                "seed {seed} has no {kind}"
            );
        }
    }
}
