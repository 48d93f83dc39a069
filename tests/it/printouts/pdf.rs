//! What lands on which page, in a league of twenty teams of five.

use std::process::Command;

use super::*;
use crate::support::prerequisite;

const FIRST_NAMES: [&str; 5] = ["Zoë", "Łukasz", "Maximiliana", "François", "Ngọc"];

fn team(number: usize) -> String {
    format!("Les Quilles Déchaînées {number:02}")
}

fn twenty_teams() -> Db {
    let mut roster = "team,bowler,entering_average,class\n".to_owned();
    let mut scores = String::new();
    for seat in 0..100 {
        let (team, class) = (team(seat / 5), ["men", "women"][seat % 2]);
        let bowler = format!("{} Villaseñor {seat}", FIRST_NAMES[seat % 5]);
        roster += &format!("{team},{bowler},{},{class}\n", 120 + seat / 2);
        scores += &format!("1,{team},{bowler},{},{},{}\n", 100 + seat, 110 + seat, 120 + seat);
    }
    let mut schedule = "week,team_a,team_b,lanes\n".to_owned();
    for (week, pair) in (1..=2).flat_map(|week| (0..10).map(move |pair| (week, pair))) {
        schedule += &format!(
            "{week},{},{},{}-{}\n",
            team(pair),
            team(10 + (pair + week) % 10),
            2 * pair + 1,
            2 * pair + 2
        );
    }
    let db = league(&RULES.replace("team_size = 2", "team_size = 5"), &roster, &schedule);
    bowl(&db, &scores);
    db.run("season describe --centre 'Maple Lanes' --officers 'President: Ada Okafor. Secretary: Ben Ito.'");
    db.run("week announce 1 'Fees are due next week.'");
    db
}

fn pages(db: &Db, command: &str) -> Option<Vec<String>> {
    db.run(&format!("{command} --output sheet.pdf"));
    let read = Command::new("pdftotext").args(["-layout", "sheet.pdf", "-"]).current_dir(db.dir()).output();
    let text = String::from_utf8(prerequisite(read.ok(), "pdftotext, from poppler-utils")?.stdout).unwrap();
    Some(text.split_terminator('\u{c}').map(squeezed).collect())
}

#[test]
fn the_standings_and_highs_fit_on_the_first_page_and_no_match_is_split() {
    let db = twenty_teams();
    for paper in ["letter", "a4"] {
        let Some(sheet) = pages(&db, &format!("print standings --paper {paper}")) else { return };
        let (standings, rest) = sheet[0].split_once("Results of week 1").unwrap();
        assert!((0..20).all(|number| standings.contains(&team(number))), "{standings}");
        // The last name on the last list: 215 and 33 of handicap.
        let highs = ["Last week's highs", "Season highs", "Women: handicap game", "Zoë Villaseñor 95 248"];
        assert_in_order(rest, &highs);
        assert!(sheet[1].starts_with("Rosters"), "{}", sheet[1]);
        assert!(sheet.iter().all(|page| page.contains("Made from log entry 6")));
    }
    for (command, ending) in [("print recaps", "Total"), ("print blank-recaps", "signatures")] {
        let Some(sheets) = pages(&db, command) else { return };
        let count = |page: &String, word| page.lines().filter(|line| line.contains(word)).count();
        assert!(sheets.len() > 1 && sheets.iter().all(|page| count(page, "Lanes") == count(page, ending)));
        assert_eq!(sheets.iter().map(|page| count(page, "Lanes")).sum::<usize>(), 10);
    }
}
