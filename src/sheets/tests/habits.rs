//! A clean sheet, dressed in any mix of people's and programs' habits, gives the same rows, at once or after the
//! advice of its refusal is followed.

use fastrand::Rng;

use super::{advice::following_advice, workbooks::xlsx, *};

const TEAMS: [&str; 4] = ["Night Owls", "Jays", "Total Chaos", "Larks"];
const SURNAMES: [&str; 4] = ["Lee", "Ito", "Núñez", "Roy"];

/// Its headings, each with its parts on two rows, and its cells.
struct Draft {
    headings: Vec<[String; 2]>,
    rows: Vec<Vec<String>>,
    random: Rng,
}

impl Draft {
    fn new(seed: u64, rows: usize) -> Self {
        Self { headings: Vec::new(), rows: vec![Vec::new(); rows], random: Rng::with_seed(seed) }
    }

    fn sometimes(&mut self) -> bool {
        self.random.u8(..3) == 0
    }

    fn numbers(&mut self, range: std::ops::Range<i32>) -> Vec<i32> {
        (0..self.rows.len()).map(|_| self.random.i32(range.clone())).collect()
    }

    /// Under one of these headings. A `/` is where it may break over two rows.
    fn column<T: ToString>(&mut self, headings: &str, cell: impl Fn(usize) -> T) {
        let heading = self.random.choice(Vec::from_iter(headings.split('|'))).unwrap();
        let (upper, lower) = heading.split_once('/').unwrap_or(("", heading));
        self.headings.push([upper.into(), lower.into()]);
        self.rows.iter_mut().enumerate().for_each(|(at, row)| row.push(cell(at).to_string()));
    }

    /// A line that is no row, with `text` in one cell.
    fn aside(&mut self, at: usize, column: usize, text: &str, others: impl Fn(usize) -> String) {
        let cell = |index| {
            if index == column { text.to_owned() } else { others(index) }
        };
        self.rows.insert(at, (0..self.headings.len()).map(cell).collect());
    }

    fn saved(mut self) -> Vec<u8> {
        for heading in ["Splits", "Fouls", "Lane"] {
            if self.sometimes() {
                let small = self.numbers(1..4);
                let filled = Vec::from_iter(
                    self.rows.iter().map(|row| row.iter().filter(|cell| !cell.is_empty()).count()),
                );
                self.column(heading, |at| if filled[at] > 1 { small[at].to_string() } else { String::new() });
            }
        }
        if self.sometimes() {
            self.column("#|Notes", |at| at + 1);
        }
        let mut lines: Vec<Vec<String>> = if self.sometimes() {
            [0, 1].map(|part| self.headings.iter().map(|heading| heading[part].clone()).collect()).into()
        } else {
            vec![self.headings.iter().map(|heading| heading.join(" ")).collect()]
        };
        if self.sometimes() && lines.len() == 1 {
            let at = self.random.usize(1..=self.rows.len());
            self.rows.insert(at, lines[0].clone());
        }
        lines.append(&mut self.rows);
        if self.sometimes() {
            let mut order = Vec::from_iter(0..self.headings.len());
            self.random.shuffle(&mut order);
            lines = lines.iter().map(|line| order.iter().map(|&at| line[at].clone()).collect()).collect();
        }
        for title in [vec!["Week", "3"], vec!["Tuesday", "Mixed"], vec![], vec!["Team Standings"]] {
            if self.sometimes() {
                lines.insert(0, title.into_iter().map(str::to_owned).collect());
            }
        }
        let joined = |separator| Vec::from_iter(lines.iter().map(|line| line.join(separator))).join("\n");
        match self.random.u8(..8) {
            0 => xlsx(&[("Sheet1", &joined(";"))]).save_to_buffer().unwrap(),
            kind => joined([",", ";", "\t"][usize::from(kind % 3)]).into(),
        }
    }
}

fn name(at: usize) -> String {
    format!("{} {}", ["Ann", "Bo", "Cy"][at % 3], SURNAMES[at / 3])
}

/// `dress` gives a file and what it holds.
fn holds<Row>(
    dress: fn(u64) -> (Vec<u8>, Vec<String>),
    read: fn(&Source, &ReadOptions) -> Result<ImportedRows<Row>, Refusal>,
    show: fn(ImportedRows<Row>) -> Vec<String>,
) {
    for_each_seed(|seed| {
        let (bytes, expected) = dress(seed);
        let shown = following_advice(&file(&bytes), plain(), read).map(show);
        assert_eq!(shown, Ok(expected), "seed {seed}:\n{}", str::from_utf8(&bytes).unwrap_or("a workbook"));
    });
}

fn nights_of_scores(seed: u64, is_history: bool) -> (Vec<u8>, Vec<String>) {
    let mut sheet = Draft::new(seed, 9);
    let games = [(); 3].map(|()| sheet.numbers(60..280));
    let absent = sheet.random.usize(..12);
    let prints_blinds = sheet.sometimes();
    let in_blocks = sheet.sometimes();
    if is_history {
        sheet.column("Week|Wk|Week/No", |at| at + 1);
    } else {
        sheet.column("Team|Team/Name", |at| if in_blocks && at % 3 > 0 { "" } else { TEAMS[at / 3] });
        sheet.column("Bowler|Name|Bowler/Name", name);
    }
    let style = *sheet.random.choice(&["Game/N", "GmN", "N", "-N-"]).unwrap();
    // A heading that can't be known: only the series shows that a game is missing.
    let is_misspelled = sheet.random.u8(..12) == 0;
    for (number, scores) in (1..).zip(&games) {
        let heading = if is_misspelled && number == 3 {
            "Gane 3".into()
        } else {
            style.replace('N', &format!("{number}"))
        };
        let blind = if prints_blinds { "140" } else { "abs" };
        sheet.column(&heading, |at| if at == absent { blind.into() } else { scores[at].to_string() });
    }
    let first_game = sheet.headings.len() - 3;
    if prints_blinds || is_misspelled || sheet.sometimes() {
        sheet.column("SS|Series|Scratch/Series", |at| {
            if at == absent { 0 } else { games.iter().map(|game| game[at]).sum() }
        });
    }
    if sheet.sometimes() {
        let label = *sheet.random.choice(&["Totals", "Average per game:", "League average"]).unwrap();
        let column = sheet.random.usize(..first_game);
        sheet.aside(9, column, label, |at| if at < first_game { String::new() } else { "155".into() });
    }
    let row = |at: usize| {
        let cells = (1..).zip(&games).map(|(number, game)| {
            if at == absent { format!("{number}:a") } else { format!("{number}:{}", game[at]) }
        });
        let who = if is_history { (at + 1).to_string() } else { format!("{}|{}", TEAMS[at / 3], name(at)) };
        format!("{who}|{}", Vec::from_iter(cells).join(" "))
    };
    (sheet.saved(), (0..9).map(row).collect())
}

#[test]
fn scores_keep_their_games() {
    holds(
        |seed| nights_of_scores(seed, false),
        |source, options| scores_with(&source.bytes, options),
        |sheet| shown(Ok(sheet)),
    );
}

#[test]
fn a_history_keeps_its_games() {
    holds(|seed| nights_of_scores(seed, true), past_nights, |sheet| shown(Ok(sheet)));
}

#[test]
fn a_roster_keeps_its_teams_and_figures() {
    let dress = |seed| {
        let mut sheet = Draft::new(seed, 9);
        let averages = sheet.numbers(100..200);
        let has_headings = sheet.sometimes();
        sheet.column("Name|Bowler|Bowler/Name", name);
        if !has_headings {
            sheet.column("Team|Team/Name", |at| TEAMS[at / 3]);
        }
        sheet.column("Avg|Book/Avg|Entering/Average", |at| averages[at]);
        sheet.column("Gms|Games|Total/Games", |_| 3);
        sheet.column("Pins|Scratch/Pins", |at| averages[at] * 3 + 1);
        sheet.column("HSG|High/Game", |at| averages[at] + 20);
        if sheet.sometimes() {
            sheet.aside(9, 0, "Vacant", |at| {
                if at == 1 && !has_headings { TEAMS[2].into() } else { String::new() }
            });
        }
        let style: fn(usize) -> String = *sheet
            .random
            .choice(&[
                (|team| TEAMS[team].to_uppercase()) as fn(usize) -> String,
                |team| format!("{} - {}", team + 1, TEAMS[team]),
                |team| TEAMS[team].into(),
            ])
            .unwrap();
        for team in (0..3).rev().filter(|_| has_headings) {
            sheet.aside(team * 3, 0, &style(team), |_| String::new());
        }
        let row = |at: usize| {
            format!(
                "{} {} {} {} {}",
                TEAMS[at / 3].to_lowercase(),
                name(at),
                averages[at],
                averages[at] * 3 + 1,
                averages[at] + 20
            )
        };
        (sheet.saved(), (0..9).map(row).collect())
    };
    let show = |sheet: ImportedRows<RosterRow>| {
        let people = sheet.rows.into_iter().filter(|row| row.bowler.value != "Vacant");
        let show = |row: RosterRow| {
            let figures = [row.entering_average, row.carried_pins, row.carried_highs.game]
                .map(|it| it.unwrap_or_default().to_string());
            format!(
                "{} {} {}",
                row.team.map(|team| team.value.to_lowercase()).unwrap_or_default(),
                row.bowler.value,
                figures.join(" ")
            )
        };
        people.map(show).collect()
    };
    holds(dress, |source, options| read_roster(source, options, true), show);
}

#[test]
fn standings_keep_the_seasons_points() {
    let dress = |seed| {
        let mut sheet = Draft::new(seed, 4);
        let won = sheet.numbers(5..30);
        sheet.column("Place|Rank", |at| at + 1);
        sheet.column("Team|Team/Name", |at| TEAMS[at]);
        if sheet.sometimes() {
            sheet.column("Last week/Won|This week/Won", |at| at);
        }
        sheet.column("Won|Points/Won|Season/Won", |at| format!("{} ½", won[at]));
        sheet.column("Lost|Points/Lost|Season/Lost", |at| format!("{}.5", 39 - won[at]));
        sheet.column("HHS|Hdcp/Series", |at| 2000 + at);
        if sheet.sometimes() {
            sheet.aside(4, 1, "BYE", |_| "0".into());
        }
        for (at, division) in [(2, "West Division"), (0, "Division 1")] {
            if sheet.sometimes() {
                let column = sheet.random.usize(..2);
                sheet.aside(at, column, division, |_| String::new());
            }
        }
        (
            sheet.saved(),
            (0..4)
                .map(|at| format!("{} {}.5 {}.5 {}", TEAMS[at], won[at], 39 - won[at], 2000 + at))
                .collect(),
        )
    };
    fn show(row: StandingRow) -> String {
        format!(
            "{} {} {} {}",
            row.team.value,
            row.won,
            row.lost,
            row.highs.handicap_series.unwrap_or_default()
        )
    }
    holds(dress, read_standings, |sheet| sheet.rows.into_iter().map(show).collect());
}

#[test]
fn a_schedule_keeps_its_matches_as_a_list_or_a_grid() {
    let dress = |seed| {
        let is_grid = seed % 2 == 0;
        let mut sheet = Draft::new(seed, if is_grid { 3 } else { 6 });
        let mut teams = [[1, 2, 3, 4]; 3];
        teams.iter_mut().for_each(|week| sheet.random.shuffle(week));
        let pair = |at: usize| [0, 1].map(|side| teams[at / 2][at % 2 * 2 + side]);
        let style = sheet.random.u8(..3);
        // The last is what a spreadsheet makes of the first.
        let written = |[one, other]: [usize; 2]| match style {
            0 => format!("{one}-{other}"),
            1 => format!("{one} - {other}"),
            _ => format!("{other}-{}", ["Jan", "Feb", "Mar", "Apr"][one - 1]),
        };
        let week = |at: usize| if is_grid { at + 1 } else { at / 2 + 1 };
        let in_blocks = sheet.sometimes();
        sheet.column("Week|Wk|Week/No", |at| {
            if in_blocks && !is_grid && at % 2 == 1 { String::new() } else { week(at).to_string() }
        });
        if is_grid {
            for (side, lanes) in [[1, 2], [3, 4]].map(written).iter().enumerate() {
                sheet.column(&format!("{lanes}|Lanes/{}-{}", side * 2 + 1, side * 2 + 2), |at| {
                    written(pair(at * 2 + side))
                });
            }
        } else {
            sheet.column("Home|Team/A", |at| pair(at)[0]);
            sheet.column("Away|Team/B", |at| pair(at)[1]);
            sheet.column("Lanes", |at| written([at % 2 * 2 + 1, at % 2 * 2 + 2]).replace(' ', ""));
        }
        let row = |at: usize| format!("{} {:?} {}-{}", at / 2 + 1, pair(at), at % 2 * 2 + 1, at % 2 * 2 + 2);
        (sheet.saved(), (0..6).map(row).collect())
    };
    fn show(ScheduleRow { week, teams, lanes, .. }: ScheduleRow) -> String {
        let teams = Vec::from_iter(teams.into_iter().flatten().map(|team| team.value));
        format!("{} [{}] {}", week.value, teams.join(", "), lanes.unwrap_or_default())
    }
    holds(dress, read_schedule, |sheet| sheet.rows.into_iter().map(show).collect());
}
