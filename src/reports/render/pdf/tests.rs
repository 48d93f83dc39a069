use super::*;
use crate::reports::{Cell, Table, Value, row};

/// Made up, with one name that fits nowhere.
const TEAMS: [&str; 5] = [
    "Gutter Geese",
    "Splitsville Café",
    "Żubr & Søn",
    "Lane Rangers",
    "The Worshipful Company of Tenth Frame Worriers",
];

fn team(number: usize) -> &'static str {
    TEAMS[number % TEAMS.len()]
}

fn table(columns: &str, count: usize, row: impl Fn(usize) -> Vec<Cell>) -> Table {
    Table { rows: (1..=count).map(row).collect(), ..Table::new(columns.split(',')) }
}

fn standings_sheet() -> Document {
    let columns = "place,team,won,lost,unearned,pending,percent:%,team_average,handicap,total_pins,\
                   scratch_pins,high_game,high_series,last_week";
    let teams = table(columns, 20, |n| {
        let won = if n % 3 == 0 { Value::Decimal { digits: 325, places: 1 } } else { Value::Whole(41) };
        row![n, team(n), won, 19, 0, 4, Value::percentage(41, 60), 684, 176, 38_412, 30_780, 812, 2290, 3]
    });
    let results = table("lanes,team,pins,won,opponent,pins,won", 10, |n| {
        row!["11-12", team(n), Cell::from(2612).won(true), 3, team(n + 2), 2544, 1]
    });
    let highs = table("score:,name,score:,name", 9, |n| row![279, team(n + 1), 279, team(n)]);
    let highs = Table { fit: Fit::Dense, ..highs };
    let rosters = table("bowler,average,handicap,pins,games", 5, |n| row![team(n), 171, 44, 7695, 45]);
    Document {
        title: "Tuesday Mixed".into(),
        subtitles: vec!["Week 15 of 32, 2026-12-15, at a made-up bowling center".into(); 4],
        blocks: vec![
            Block::Heading("Team standings".into()),
            Block::Flow(1, vec![Table { fit: Fit::Lead, ..teams }]),
            Block::Flow(2, vec![Table { fit: Fit::Dense, ..results }]),
            Block::Heading("Last week's highs".into()),
            highs.into(),
            Block::PageBreak,
            Block::Heading("Rosters".into()),
            Block::Flow(3, vec![Table { fit: Fit::Dense, ..rosters.caption("Roster") }; 20]),
        ],
        is_handout: true,
        ..Document::default()
    }
}

/// Each page's texts, having checked that they all lie within its margins.
fn texts(document: &Document, paper: Paper) -> Vec<Vec<String>> {
    let fonts = Fonts::load().unwrap();
    let (width, height) = room(page_size(document, paper, &fonts));
    let text = |((x, y), mark): ((f32, f32), DrawingStep)| {
        let DrawingStep::Text(text, style) = mark else { return None };
        assert!(x + fonts.width(&text, style) <= width + 0.1 && y <= height, "{text} is off the page");
        Some(text)
    };
    let pages = fitting::pages(document, &fonts, (width, height));
    pages.into_iter().map(|page| page.marks.into_iter().filter_map(text).collect()).collect()
}

fn count(page: &[String], wanted: &str) -> usize {
    page.iter().filter(|text| *text == wanted).count()
}

#[test]
fn twenty_teams_and_their_highs_fit_the_first_page() {
    for paper in [Paper::Letter, Paper::A4] {
        let pages = texts(&standings_sheet(), paper);
        assert_eq!([count(&pages[0], "38412"), count(&pages[0], "279")], [20, 18], "{paper:?}");
        assert_eq!([pages.len(), count(&pages.concat(), "Roster")], [2, 20]);
        assert!(pages.concat().iter().all(|text| !text.ends_with('…')));
    }
}

#[test]
fn a_long_table_repeats_its_header_and_leaves_no_row_alone() {
    for rows in 50..125 {
        let pages =
            texts(&Document::new("Averages").with(table("bowler", rows, |_| row!["Ann"])), Paper::Letter);
        assert!(pages.iter().all(|page| count(page, "Bowler") == 1 && count(page, "Ann") >= 3), "{rows}");
        assert_eq!(count(&pages.concat(), "Ann"), rows);
    }
}

#[test]
fn a_list_in_columns_loses_no_row_and_splits_no_roster() {
    for teams in (1..90).step_by(4) {
        let roster = Table { fit: Fit::Dense, ..table("bowler", 5, |_| row!["Ann"]).caption("Owls") };
        let blocks = vec![Block::Heading("Rosters".into()), Block::Flow(2, vec![roster; teams])];
        let pages = texts(&Document { blocks, ..Document::new("Sheet") }, Paper::Letter);
        assert!(
            pages
                .iter()
                .all(|page| count(page, "Owls") * 5 == count(page, "Ann") && count(page, "Bowler") > 0)
        );
        assert_eq!(count(&pages.concat(), "Owls"), teams);
    }
}

#[test]
fn a_small_table_stays_whole_with_its_heading() {
    let small = [Block::Heading("Match".into()), table("bowler", 7, |_| row!["Ann"]).caption("Owls").into()];
    let document =
        Document { blocks: small.iter().cycle().take(40).cloned().collect(), ..Document::new("Recap") };
    let pages = texts(&document, Paper::A4);
    assert!(pages.len() > 1);
    for page in pages {
        assert_eq!([count(&page, "Owls") * 7, count(&page, "Match") * 7], [count(&page, "Ann"); 2]);
    }
}

#[test]
fn long_text_wraps_in_a_full_table_and_loses_nothing() {
    let reason = "The score was copied from the wrong line of the recap sheet. ".repeat(8);
    let pages = texts(&Document::default().with(table("reason", 1, |_| row![&reason])), Paper::Letter);
    assert_eq!(pages[0].join(" "), format!("Reason {}", reason.trim()));
}
