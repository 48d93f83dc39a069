//! Made-up seasons, written in every shape and under invented labels. Each file gives the clean result, or is
//! refused with advice that gives the clean result when it is followed. Nothing else passes.

use chrono::{Days, NaiveDate};
use fastrand::Rng;

use super::{advice::following_advice, workbooks::xlsx, *};
use crate::{league::Input, sheets::line_numbers::LineNumbers};

const BOWLERS: [&str; 6] = ["Ann Lee", "Bo Ito", "Cy Núñez", "Di Roy", "Max Best", "Ed Voss"];
const TEAMS: [&str; 2] = ["Night Owls", "Total Chaos"];

type Lines = Vec<Vec<String>>;

macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}

struct FileMaker {
    random: Rng,
    /// Whether the league already has the bowlers.
    knows_names: bool,
}

impl FileMaker {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        Self { knows_names: random.bool(), random }
    }

    fn sometimes(&mut self) -> bool {
        self.random.u8(..3) == 0
    }

    /// Returns a word that is in no language.
    fn invented(&mut self) -> String {
        let mut word = String::from("Z");
        for letters in ["aeiou", "bdfgklmn", "aeiou", "qxz"] {
            word.extend(self.random.choice(letters.chars().collect::<Vec<_>>()));
        }
        word
    }

    fn heading(&mut self, known: &str) -> String {
        if self.sometimes() { self.invented() } else { known.to_owned() }
    }

    fn label(&mut self) -> String {
        match self.random.u8(..4) {
            0 => String::new(),
            1 => format!("{} {}", self.invented(), self.invented()),
            2 => format!("{}:", self.invented()),
            _ => self.invented(),
        }
    }

    fn name(&mut self, bowler: usize) -> String {
        let mark = self.random.choice(["", "", "", "", "*", " *", " (sub)", " -*"]).unwrap();
        format!("{}{mark}", BOWLERS[bowler])
    }

    /// Adds a row of sums or of averages under the columns from `first` on.
    fn maybe_summarize(&mut self, lines: &mut Lines, header_rows: usize, first: usize, label_column: usize) {
        if self.random.bool() {
            return;
        }
        let is_mean = self.random.bool();
        let mut summary = vec![String::new(); lines[header_rows].len()];
        summary[label_column] = self.label();
        for (column, cell) in summary.iter_mut().enumerate().skip(first) {
            let figures: Vec<f64> =
                lines[header_rows..].iter().filter_map(|line| line[column].parse().ok()).collect();
            let sum: f64 = figures.iter().sum();
            *cell = if is_mean { (sum / figures.len() as f64).floor() } else { sum }.to_string();
        }
        lines.push(summary);
        // A further row, such as a median, is no sum or mean of anything.
        if lines[header_rows][label_column].starts_with("20") && self.sometimes() {
            let mut further = vec![String::new(); lines[header_rows].len()];
            further[label_column] = self.invented();
            further[first..].fill_with(|| self.random.i32(105..250).to_string());
            lines.push(further);
        }
    }

    fn saved(mut self, mut lines: Lines) -> (Source, String) {
        if self.sometimes() {
            lines.insert(0, Vec::new());
            lines.insert(0, cells![format!("{} League", self.invented())]);
        }
        let joined = |separator| lines.iter().map(|line| line.join(separator) + "\n").collect::<String>();
        let row = |line: &Vec<String>| format!("<tr><td>{}</td></tr>\n", line.join("</td><td>"));
        let bytes = match self.random.u8(..12) {
            0 => xlsx(&[("Sheet1", &joined(";"))]).save_to_buffer().unwrap(),
            1 | 2 => {
                format!("<html><body><table>{}</table>", lines.iter().map(row).collect::<String>()).into()
            }
            kind => joined([",", ";", "\t"][usize::from(kind % 3)]).into(),
        };
        let known = if self.knows_names { KnownNames::new(BOWLERS, TEAMS) } else { KnownNames::default() };
        let text = format!("knows names: {}\n{}", self.knows_names, joined(","));
        (Source { known, ..file(bytes) }, text)
    }
}

fn date(night: usize) -> NaiveDate {
    NaiveDate::from_ymd_opt(2025, 9, 2).unwrap() + Days::new(7 * night as u64)
}

/// Three games for each bowler, on each of four nights.
type Season = [[[i32; 3]; 6]; 4];

fn each_night() -> impl Iterator<Item = (usize, usize)> {
    (0..4).flat_map(|night| (0..6).map(move |bowler| (night, bowler)))
}

fn a_row_for_each_night(maker: &mut FileMaker, season: &Season) -> Lines {
    let mut header = cells![maker.heading("Date"), maker.heading("Bowler")];
    let stem = maker.heading("Game");
    let is_numbered = !maker.sometimes();
    header.extend((1..=3).map(|game| if is_numbered { format!("{stem} {game}") } else { maker.invented() }));
    header.push(maker.heading("Series"));
    let mut lines = vec![header.clone()];
    let has_team_totals = maker.sometimes();
    for (night, bowler) in each_night() {
        let games = season[night][bowler];
        lines.push(cells![
            date(night),
            maker.name(bowler),
            games[0],
            games[1],
            games[2],
            games.iter().sum::<i32>()
        ]);
        if has_team_totals && bowler % 3 == 2 {
            let sums = [0, 1, 2]
                .map(|game| season[night][bowler - 2..=bowler].iter().map(|games| games[game]).sum::<i32>());
            lines.push(cells![
                date(night),
                maker.label(),
                sums[0],
                sums[1],
                sums[2],
                sums.iter().sum::<i32>()
            ]);
        }
    }
    if !has_team_totals {
        let label_column = maker.random.usize(..2);
        maker.maybe_summarize(&mut lines, 1, 2, label_column);
    }
    if maker.sometimes() {
        header[5] = maker.invented();
        lines.insert(if has_team_totals { 9 } else { 7 }, header);
    }
    lines
}

fn a_row_for_each_game(maker: &mut FileMaker, season: &Season) -> Lines {
    let is_an_id = maker.sometimes();
    let number = if is_an_id { "Game".to_owned() } else { maker.heading("Round") };
    let has_times = maker.sometimes();
    let mut lines =
        vec![cells![maker.heading("Date"), number, maker.heading("Player"), maker.heading("Score")]];
    for (night, bowler) in each_night() {
        for (game, pins) in season[night][bowler].iter().enumerate() {
            let number = if is_an_id { 20 + night * 3 + game } else { game + 1 };
            let time = if has_times && is_an_id { format!(" 19:{game}{bowler}") } else { String::new() };
            lines.push(cells![format!("{}{time}", date(night)), number, maker.name(bowler), pins]);
        }
    }
    maker.maybe_summarize(&mut lines, 1, 3, 0);
    lines
}

fn a_column_for_each_bowler(maker: &mut FileMaker, season: &Season) -> Lines {
    let mut lines = vec![[cells!["Date"], BOWLERS.map(str::to_owned).to_vec()].concat()];
    for (night, games) in season.iter().enumerate() {
        for game in 0..3 {
            lines.push([cells![date(night)], games.map(|games| games[game].to_string()).to_vec()].concat());
        }
    }
    maker.maybe_summarize(&mut lines, 1, 1, 0);
    lines
}

fn columns_for_each_bowlers_games(maker: &mut FileMaker, season: &Season) -> Lines {
    let mut upper = cells![""];
    let mut lower = cells!["Date"];
    let has_two_rows = maker.random.bool();
    for (bowler, game) in BOWLERS.iter().flat_map(|bowler| (1..=3).map(move |game| (bowler, game))) {
        lower.push(if has_two_rows { format!("Game {game}") } else { format!("{bowler} G{game}") });
        upper.push(if game == 1 { bowler.to_string() } else { String::new() });
    }
    let mut lines = if has_two_rows { vec![upper, lower] } else { vec![lower] };
    let header_rows = lines.len();
    for (night, games) in season.iter().enumerate() {
        lines.push(
            [date(night).to_string()].into_iter().chain(games.iter().flatten().map(i32::to_string)).collect(),
        );
    }
    maker.maybe_summarize(&mut lines, header_rows, 1, 0);
    lines
}

fn handicap_scores_beside_the_pins(maker: &mut FileMaker, season: &Season) -> Lines {
    let mut header = cells!["Date", "Name", "Hdcp", "Game 1", "Game 2", "Game 3"];
    header.extend([(); 3].map(|()| maker.invented()));
    let mut lines = vec![header];
    for (night, bowler) in each_night() {
        let games = season[night][bowler];
        let handicap = maker.random.i32(1..50);
        let mut line = cells![date(night), maker.name(bowler), handicap];
        line.extend(games.map(|pins| (pins + handicap).to_string()));
        line.extend(games.map(|pins| pins.to_string()));
        lines.push(line);
    }
    lines
}

fn columns_for_each_week(maker: &mut FileMaker, season: &Season) -> Lines {
    let style = maker.random.u8(..3);
    let mut upper = cells![""];
    let mut lower = cells!["Name"];
    for (night, game) in (0..4).flat_map(|night| (1..=3).map(move |game| (night, game))) {
        let label = if style == 0 { date(night).to_string() } else { format!("Week {}", night + 1) };
        lower.push(if style == 2 { format!("{label} G{game}") } else { format!("G{game}") });
        upper.push(if game == 1 { label } else { String::new() });
    }
    let mut lines = if style == 2 { vec![lower] } else { vec![upper, lower] };
    let header_rows = lines.len();
    for bowler in 0..6 {
        let games = season.iter().flat_map(|night| night[bowler]).map(|pins| pins.to_string());
        lines.push([maker.name(bowler)].into_iter().chain(games).collect());
    }
    maker.maybe_summarize(&mut lines, header_rows, 1, 0);
    lines
}

fn columns_for_each_position(maker: &mut FileMaker, season: &Season) -> Lines {
    let [name, pins] = maker
        .random
        .choice([
            ["Player ?", "Pins ?"],
            ["Name", "Score"],
            ["Bowler ?", "Bowler ? Score"],
            ["Bowler ?", "B? Pins"],
        ])
        .unwrap();
    let mut header = cells!["Week", "Game", "Team"];
    for position in ["1", "2", "3"] {
        header.extend([name, pins].map(|heading| heading.replace('?', position)));
    }
    let mut lines = vec![header];
    for (night, games) in season.iter().enumerate() {
        for (team, game) in (0..2).flat_map(|team| (0..3).map(move |game| (team, game))) {
            let mut line = cells![night + 1, game + 1, TEAMS[team]];
            for (bowler, games) in games.iter().enumerate().skip(team * 3).take(3) {
                line.extend(cells![maker.name(bowler), games[game]]);
            }
            lines.push(line);
        }
    }
    lines
}

fn with_no_header(maker: &mut FileMaker, season: &Season) -> Lines {
    let line = |(night, bowler): (usize, usize)| {
        let games = season[night][bowler];
        cells![
            date(night),
            TEAMS[bowler / 3],
            maker.name(bowler),
            games[0],
            games[1],
            games[2],
            games.iter().sum::<i32>()
        ]
    };
    each_night().map(line).collect()
}

/// Checks that each line of a file is the header, a row that was read, or listed as left out.
fn assert_every_line_is_accounted_for<Row>(
    imported: &ImportedRows<Row>,
    read: &[usize],
    header_rows: usize,
    text: &str,
) {
    let filled = text.lines().skip(1).filter(|line| !line.is_empty()).count();
    let mut lines: std::collections::BTreeSet<_> = read.iter().copied().collect();
    let of_rows = imported.warnings.iter().filter(|warning| warning.place.as_ref().unwrap().column.is_none());
    for warning in of_rows.filter(|warning| warning.problem.starts_with("left out, as")) {
        lines.extend(warning.place.as_ref().unwrap().line());
        let others =
            warning.problem.split("(also line").nth(1).unwrap_or_default().trim_matches(['s', ' ', ')']);
        let others = LineNumbers::read(&[others.to_owned()], Input::LeaveOut).unwrap();
        lines.extend((1..200).filter(|&line| others.contains(line)));
    }
    assert_eq!(lines.len() + header_rows, filled, "{text}");
}

#[test]
fn past_nights_are_the_same_in_every_shape() {
    let shapes = [
        a_row_for_each_night,
        a_row_for_each_game,
        a_column_for_each_bowler,
        columns_for_each_bowlers_games,
        handicap_scores_beside_the_pins,
        columns_for_each_week,
        columns_for_each_position,
        with_no_header,
    ];
    for_each_seed(|seed| {
        let mut maker = FileMaker::new(seed);
        let season: Season = std::array::from_fn(|_| {
            std::array::from_fn(|_| std::array::from_fn(|_| maker.random.i32(105..250)))
        });
        let lines = shapes[seed as usize % shapes.len()](&mut maker, &season);
        let header_rows =
            lines.iter().take_while(|line| line.iter().all(|cell| cell.parse::<i32>().is_err())).count();
        let (source, text) = maker.saved(lines);
        let imported = following_advice(&source, plain(), past_nights)
            .unwrap_or_else(|said| panic!("seed {seed}, {text}\n{said:#?}"));
        let mut games = Vec::new();
        for row in &imported.rows {
            let of_date = row.date.as_ref().map(|at| (at.value - date(0)).num_days() as usize / 7);
            let night = of_date.or(row.week.as_ref().map(|week| usize::from(week.value.0) - 1));
            let bowler = row.bowler.as_ref().map(|name| name.value.as_str());
            games.extend(
                row.games.iter().map(|game| (night, bowler, game.value.number, game.value.score.bowled())),
            );
        }
        let mut clean = Vec::new();
        for (night, bowler) in each_night() {
            clean.extend(
                (1..)
                    .zip(season[night][bowler])
                    .map(|(game, pins)| (Some(night), Some(BOWLERS[bowler]), game, Some(pins))),
            );
        }
        games.sort_unstable();
        clean.sort_unstable();
        assert!(games == clean, "seed {seed}, {text}\n{:#?}", warnings(&imported));
        let read: Vec<_> = imported.rows.iter().filter_map(|row| row.place.line()).collect();
        assert_every_line_is_accounted_for(&imported, &read, header_rows, &text);
    });
}

#[test]
fn final_averages_keep_their_pins_beside_bonuses_and_above_squads() {
    let read = |source: &Source, options: &ReadOptions| match read_history(source, options)? {
        PastSeasonRows::FinalAverages(averages) => Ok(averages),
        PastSeasonRows::Nights(nights) => panic!("not final averages: {:?}", warnings(&nights)),
    };
    for_each_seed(|seed| {
        let mut maker = FileMaker::new(seed);
        let totals = BOWLERS
            .map(|_| maker.random.i32(9..90))
            .map(|games| (games, maker.random.i32(games * 110..games * 220)));
        let mut lines = vec![cells![
            maker.heading("Name"),
            maker.heading("Games"),
            maker.heading("Scratch"),
            "Total",
            "Avg"
        ]];
        let line = |name: String, (games, pins): (i32, i32), bonus: i32| {
            cells![name, games, pins, pins + bonus, pins / games]
        };
        let bonuses = BOWLERS.map(|_| maker.random.i32(3..20) * 30);
        lines.extend((0..6).map(|bowler| line(maker.name(bowler), totals[bowler], bonuses[bowler])));
        let sum_of = |name, bowlers: std::ops::Range<usize>| {
            let sum = totals[bowlers.clone()].iter().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
            line(name, sum, bonuses[bowlers].iter().sum())
        };
        if maker.sometimes() {
            lines.push(sum_of(maker.label(), 0..6));
        }
        if maker.sometimes() {
            lines.extend([
                Vec::new(),
                cells![maker.invented()],
                sum_of(maker.invented(), 0..2),
                sum_of(maker.invented(), 2..6),
            ]);
        }
        let (source, text) = maker.saved(lines);
        let imported = following_advice(&source, plain(), read)
            .unwrap_or_else(|said| panic!("seed {seed}, {text}\n{said:#?}"));
        let shown: Vec<_> =
            imported.rows.iter().map(|row| (row.bowler.value.as_str(), row.games, row.pins)).collect();
        let clean: Vec<_> =
            BOWLERS.iter().zip(totals).map(|(&name, (games, pins))| (name, games, Some(pins))).collect();
        assert_eq!(shown, clean, "seed {seed}, {text}");
        let read: Vec<_> = imported.rows.iter().filter_map(|row| row.bowler.place.line()).collect();
        assert_every_line_is_accounted_for(&imported, &read, 1, &text);
    });
}

#[test]
fn a_grid_of_dues_gives_each_payment_once() {
    for_each_seed(|seed| {
        let mut maker = FileMaker::new(seed);
        let paid = BOWLERS.map(|_| [(); 4].map(|()| maker.random.choice([0, 17, 17, 34]).unwrap()));
        let prefix = maker.random.choice(["", "Wk ", "Week "]).unwrap();
        let mut header = cells!["Bowler"];
        header.extend((1..=4).map(|week| format!("{prefix}{week}")));
        header.push(maker.random.choice(["", "Total", "Paid"]).unwrap().to_owned());
        let mut lines = vec![header];
        for (bowler, paid) in paid.iter().enumerate() {
            let amounts = paid.map(|amount| if amount == 0 { String::new() } else { amount.to_string() });
            lines.push(
                [cells![maker.name(bowler)], amounts.to_vec(), cells![paid.iter().sum::<i32>()]].concat(),
            );
        }
        if maker.random.bool() {
            let sums = (0..4).map(|week| paid.iter().map(|paid| paid[week]).sum::<i32>().to_string());
            lines.push([maker.label()].into_iter().chain(sums).collect());
        }
        if maker.sometimes() {
            lines.extend([Vec::new(), cells!["Bowler", maker.invented(), "Paid", maker.invented()]]);
            lines.extend(BOWLERS.map(|name| cells![name, 68, 34, 34]));
        }
        let (source, text) = maker.saved(lines);
        let read = |source: &Source, options: &ReadOptions| read_payments(source, options, &Calendar::new());
        let imported = following_advice(&source, plain(), read)
            .unwrap_or_else(|said| panic!("seed {seed}, {text}\n{said:#?}"));
        let shown: Vec<_> = imported
            .rows
            .iter()
            .map(|row| (row.payer.value.as_str(), row.week.unwrap().0, row.amount.value))
            .collect();
        let mut clean = Vec::new();
        for (name, paid) in BOWLERS.into_iter().zip(paid) {
            let weeks = (1..).zip(paid).filter(|&(_, amount)| amount > 0);
            clean.extend(weeks.map(|(week, amount)| {
                (name, week, crate::league::money::Money::read(&amount.to_string()).unwrap())
            }));
        }
        assert_eq!(shown, clean, "seed {seed}, {text}");
    });
}
