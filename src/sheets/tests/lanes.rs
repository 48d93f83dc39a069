//! Score files from the lanes, in both layouts.

use super::*;

/// Team, position, name, role, kind, average, and the scores of two games. A team's lane is 10 less its number.
type Bowler = (u8, u8, &'static str, char, char, u16, [u16; 2]);

const TEAMS: [(u8, &str); 3] = [(3, "Owls"), (2, "Larks"), (1, "Jays")];
const NIGHT: [Bowler; 6] = [
    (3, 1, "Zoë Fenn", ' ', 'S', 150, [141, 162]),
    (3, 2, "Bo Ito", ' ', 'A', 180, [170, 170]),
    (2, 1, "Cy Dunn", 'S', 'S', 160, [99, 201]),
    (2, 2, "Di Roy", ' ', 'A', 215, [205, 205]),
    (1, 1, "VACANT", 'V', 'V', 120, [120, 120]),
    (1, 2, "VACANT", 'V', 'S', 120, [88, 93]),
];
const BASIS: u16 = 200;

fn games(team: u8) -> impl Iterator<Item = (usize, Bowler)> {
    (0..2).flat_map(move |game| NIGHT.into_iter().filter(move |it| it.0 == team).map(move |it| (game, it)))
}

pub fn fixed() -> Vec<u8> {
    let mut lines = vec![format!("11{:104}  32 2   4  302026 922", "")];
    for (number, name) in TEAMS {
        lines.push(format!("14{name:42} {number:8}"));
        for (game, (team, position, name, role, kind, average, scores)) in games(number) {
            let handicap = BASIS.saturating_sub(average);
            let score = scores[game];
            let game = game + 1;
            let lane = 10 - team;
            lines.push(format!(
                "15{team:8}{position:2}{:16}{name:36}W{handicap:4}{average:4}{:47}{role}{kind}{score:4}{game:2}{:103}{lane:3}",
                "", "", ""
            ));
        }
        lines.push("\0".repeat(20));
    }
    encoding_rs::WINDOWS_1252.encode(&(lines.join("\r\n") + "\r\n99\r\n")).0.into_owned()
}

pub fn tabbed() -> Vec<u8> {
    let mut text =
        "* 12/30/1899\tLanes\tMade up\tWeek 4\tSeptember 22, 2026  18:30\n**\n*Team\tGame\tPos\tRec#\n"
            .to_owned();
    for (number, name) in TEAMS {
        text += &format!("{number:03}\t1\t0\t0\t0\t*\t*\t0\t0\t{name}\t\t0\t0\tN\n");
        for (game, (team, position, name, role, kind, average, scores)) in games(number) {
            let handicap = BASIS.saturating_sub(average);
            let score = scores[game];
            let game = game + 1;
            let lane = 10 - team;
            let average = average.min(BASIS);
            text += &format!(
                "{team:03}\t{game}\t{position}\t0\t0\t{role}\t{kind}\t{score}\t{lane}\t{name}\t\t{handicap}\t{average}\tN\n"
            );
        }
    }
    text.into()
}

#[test]
fn both_layouts_give_the_same_scores_roster_and_pairings() {
    for night in [fixed(), tabbed()] {
        let games = [
            "Owls|Zoë Fenn|1:141 2:162",
            "Owls|Bo Ito|1:a 2:a",
            "Larks|Cy Dunn|1:99 2:201",
            "Larks|Di Roy|1:a 2:a",
            "Jays|1:v 2:v",
            "Jays|Vacant 1-2|1:88 2:93",
        ];
        assert_eq!(shown(scores(&night)), games.map(|row| format!("4|2026-09-22|{row}")));
        assert_eq!(
            members(roster(&night)),
            ["Owls/Zoë Fenn/150", "Owls/Bo Ito/180", "-/Cy Dunn/160", "Larks/Di Roy/215", "Jays/Vacant/0"]
        );
        assert_eq!(fixtures(&night), ["4 Owls v Larks 7-8", "4 Jays v BYE 9-10"]);
        assert_refused(read_standings(&file(&night), &plain()), Code::UnreadableFile, "from the lanes");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let fixed = fixed();
    let tabbed = tabbed();
    assert_refused(scores(&fixed[..fixed.len() - 4]), Code::UnreadableFile, "stops before its end");
    assert_refused(scores(&fixed[..400]), Code::UnreadableFile, "line 3");
    assert_refused(scores(&tabbed[..tabbed.len() - 9]), Code::UnreadableFile, "cut short");
}

#[test]
fn a_vacancy_is_nobodys_though_it_keeps_a_name() {
    let night = String::from_utf8(tabbed()).unwrap().replace("V\tV\t120\t9\tVACANT", "\tV\t120\t9\tEd Gone");
    assert!(night.contains("Ed Gone"));
    assert_eq!(shown(scores(night))[4], "4|2026-09-22|Jays|1:v 2:v");
}
