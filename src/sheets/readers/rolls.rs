//! Reads a rolls file, which has a name on each line, with one ball or a whole game's balls.

use std::sync::OnceLock;

use std::collections::HashMap;

use crate::{
    league::{At, Code, Fix, Input, Refusal, Step, names, refusal, refuse},
    scoring::{Game, MarksError, System},
    sheets::{
        cells::{
            game_cell::illegal,
            values::{self, quoted},
        },
        formats::{
            delimited,
            lines::{SizeCounter, is_blank},
            text::decode_text,
            workbook,
        },
        lanes,
        options::ReadOptions,
        rows::{ImportedRows, RollRow},
        source::Source,
        table::{
            columns::{ColumnMeaning, PERSON},
            imported_table::{ImportedTable, MOST_PROBLEMS, too_many_problems},
            layout::Layout,
            numbered::Numbered,
        },
    },
};

pub static ROLLS: Layout = Layout {
    lookup: OnceLock::new(),
    name: "rolls",
    needs: "the columns bowler and pins",
    headings: &[
        PERSON,
        &[(
            ColumnMeaning::Score,
            "| pins pinfall pinfalls pins_down pins_knocked_down mark result score roll rolls ball throw",
        )],
    ],
    numbered: Numbered::Nothing,
    is_unrecorded: |_, _| false,
    fits: |columns| columns.has_bowler() && columns.has(ColumnMeaning::Score),
};

/// The fewest balls that a whole game can have.
const FEWEST_BALLS: usize = 11;
const FRAMES: usize = 10;

/// The line number and the text of each ball that could not be read.
type UnreadBalls = Vec<(usize, String)>;

pub fn read_rolls(source: &Source) -> Result<ImportedRows<RollRow>, Refusal> {
    Ok(read(source)?.0)
}

fn read(source: &Source) -> Result<(ImportedRows<RollRow>, UnreadBalls), Refusal> {
    let (imported, unread) = match ImportedTable::read(source, &ReadOptions::default(), &[&ROLLS]) {
        Ok(table) => under_header(&table),
        Err(mut refusal)
            if refusal.code == Code::AmbiguousFile && !workbook::is_workbook(source)
                || lanes::is_score_file(source) =>
        {
            refusal.fixes.retain(can_be_given);
            return Err(refusal);
        }
        Err(_) => line_by_line(source, &numbered_lines(source)?),
    };
    if imported.rows.is_empty() && imported.problems.is_empty() {
        let message = "it has no balls: give a name, a tab and the pins on each line";
        return Err(source.refusal(Code::UnreadableFile, message));
    }
    Ok((imported, unread))
}

fn under_header(table: &ImportedTable) -> (ImportedRows<RollRow>, UnreadBalls) {
    let mut unread = UnreadBalls::new();
    let mut imported = table.read_rows(|row| {
        let bowler = row.required_bowler();
        let mark = match row.text(ColumnMeaning::Score) {
            "" => row
                .lacks(ColumnMeaning::Score, &format!("the ball is missing: write {}", row.system().marks())),
            text => Some(At {
                value: values::without_zero_decimals(text).to_owned(),
                place: row.place(ColumnMeaning::Score),
            }),
        };
        if bowler.is_none() || mark.is_none() {
            unread.push((
                row.line().number,
                bowler.as_ref().map(|name| name.value.clone()).unwrap_or_default(),
            ));
        }
        Some(RollRow { bowler: bowler?, mark: mark? })
    });
    imported.problems.iter_mut().for_each(|problem| problem.fixes.retain(can_be_given));
    imported.warnings.iter_mut().for_each(|warning| warning.fixes.retain(can_be_given));
    (imported, unread)
}

/// Returns false for a choice of columns or rows, which an import of rolls doesn't take.
fn can_be_given(fix: &Fix) -> bool {
    !matches!(fix.step, Step::Give { .. })
}

/// Returns the lines that are not empty, with their numbers. A workbook's cells are joined with tabs.
fn numbered_lines(source: &Source) -> Result<Vec<(usize, String)>, Refusal> {
    if workbook::is_workbook(source) {
        let mut tabs = workbook::tabs(source, None)?.into_iter().filter(|tab| !tab.lines.is_empty());
        let (first, None) = (tabs.next(), tabs.next()) else {
            return Err(source
                .refusal(Code::AmbiguousFile, "it has several sheets: save the one with the balls as CSV"));
        };
        let lines = first.into_iter().flat_map(|tab| tab.lines);
        return Ok(lines.map(|line| (line.number, line.cells().collect::<Vec<_>>().join("\t"))).collect());
    }
    let text = decode_text(source)?;
    let declares = usize::from(delimited::declared_separator(&text).is_some());
    let lines = (1..)
        .zip(text.lines())
        .skip(declares)
        .filter(|(_, line)| !line.chars().all(is_gap) && !line.starts_with("# "));
    SizeCounter::default()
        .count(lines.clone().count(), 0, 0)
        .map_err(|refusal| refusal.at(source.place()))?;
    Ok(lines.map(|(number, line)| (number, line.to_owned())).collect())
}

fn is_gap(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';' | '|')
}

fn line_by_line(source: &Source, lines: &[(usize, String)]) -> (ImportedRows<RollRow>, UnreadBalls) {
    let mut imported = ImportedRows { rows: Vec::new(), problems: Vec::new(), warnings: Vec::new() };
    let mut unread = UnreadBalls::new();
    let has_tabs = lines.iter().any(|(_, line)| line.trim().contains('\t'));
    for (index, (number, line)) in lines.iter().enumerate() {
        let place = |column| source.line(*number).in_column(Some(column), None);
        if let Some((name, balls)) = whole_game(line) {
            for (ball, column) in balls.into_iter().zip(2..) {
                let bowler = At { value: name.clone(), place: place(1) };
                imported
                    .rows
                    .push(RollRow { bowler, mark: At { value: ball.to_owned(), place: place(column) } });
            }
            continue;
        }
        match split(line, has_tabs) {
            Ok((name, mark))
                if index == 0 && (ROLLS.fits)(&ROLLS.columns([name.as_str(), mark].into_iter(), &[])) => {}
            Ok((name, mark)) => imported.rows.push(RollRow {
                bowler: At { value: name, place: place(1) },
                mark: At { value: mark.to_owned(), place: place(2) },
            }),
            Err(_) if unread.len() == MOST_PROBLEMS => {
                imported.problems.push(too_many_problems().at(source.line(*number)));
                break;
            }
            Err(refusal) => {
                imported.problems.push(refusal.at(source.line(*number)));
                unread.push((*number, line.chars().take(names::LONGEST_NAME).collect()));
            }
        }
    }
    (imported, unread)
}

/// Splits a line that has a name and then all of a game's balls, or its ten frames. Returns `None` for any other line.
fn whole_game(line: &str) -> Option<(String, Vec<&str>)> {
    let is_marks = |cell: &str| {
        (1..=3).contains(&cell.len()) && cell.chars().all(|c| c.is_ascii_digit() || "Xx/-Ff".contains(c))
    };
    let mut name = line.trim_matches(is_gap);
    let mut balls = Vec::new();
    while let Some((before, last)) = name.rsplit_once(is_gap)
        && is_marks(last)
    {
        balls.push(last);
        name = before.trim_end_matches(is_gap);
    }
    balls.reverse();
    // Digits alone may be one ball's pins, so it takes a cell such as `7/` to show that the cells are frames.
    let is_a_frame = |cell: &&str| cell.len() > 1 && cell.contains(['/', '-', 'X', 'x']);
    if balls.len() == FRAMES && balls.iter().any(is_a_frame) && !balls.contains(&"10") {
        balls = balls.into_iter().flat_map(|frame| frame.split_inclusive(|_| true)).collect();
    }
    if balls.len() < FEWEST_BALLS || !name.contains(char::is_alphabetic) {
        return None;
    }
    let name = name.trim_end_matches(':');
    Some((names::tidy(unquoted(name).unwrap_or(name)).ok()?, balls))
}

/// Splits a line into a name and a ball at the last separator, because a name may contain spaces and a comma.
fn split(line: &str, has_tabs: bool) -> Result<(String, &str), Refusal> {
    let text = line.trim_matches(is_gap);
    // The standing pins of `8[7, 10]` have separators of their own.
    let head = match text.rfind('[') {
        Some(at) if text.trim_end_matches('"').ends_with(']') => &text[..at],
        _ => text,
    };
    let lacks_ball = has_tabs && line.contains('\t') && !text.contains('\t');
    let at = if lacks_ball { None } else { head.rfind('\t').or(head.rfind(';')).or(head.rfind(is_gap)) };
    let Some((name, mark)) = at.map(|at| text.split_at(at)) else {
        refuse!(
            InvalidValue,
            format!("{} is not a name and a ball", quoted(text)),
            "give a name, a tab and the pins"
        );
    };
    let name = name.trim_matches(is_gap);
    if name.contains('\t')
        || name.rsplit_once([',', ';']).is_some_and(|(_, last)| last.trim().parse::<u8>().is_ok())
    {
        refuse!(
            InvalidValue,
            format!("{} has more than a name and a ball", quoted(text)),
            "give each ball its own line"
        );
    }
    let name = unquoted(name).map_or_else(|| name.to_owned(), |name| name.replace("\"\"", "\""));
    let mark = mark.trim_matches(is_gap);
    let mark = delimited::unprotected(unquoted(mark).unwrap_or(mark));
    Ok((names::tidy(delimited::unprotected(&name))?, values::without_zero_decimals(mark)))
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

/// Scores each player's game. The players are in order of first appearance.
pub fn score_rolls(source: &Source, partial: bool) -> Result<Vec<(String, Game)>, Vec<Refusal>> {
    let (ImportedRows { rows, mut problems, .. }, unread) = read(source).map_err(|refusal| vec![refusal])?;
    let mut games = Vec::new();
    for balls in by_player(&rows) {
        if problems.len() > MOST_PROBLEMS {
            break;
        }
        let name = &balls[0].bowler.value;
        let game = play(&balls, first_unread(&unread, name), partial, source.systems.usual, &mut problems);
        games.push((name.clone(), game));
    }
    problems.sort_by(|a, b| a.place.cmp(&b.place));
    if problems.is_empty() { Ok(games) } else { Err(problems) }
}

fn by_player(rows: &[RollRow]) -> Vec<Vec<&RollRow>> {
    let mut spellings = HashMap::new();
    let mut people = HashMap::new();
    let mut players: Vec<Vec<_>> = Vec::new();
    for row in rows {
        let name = &row.bowler.value;
        let player = *spellings
            .entry(name)
            .or_insert_with(|| *people.entry(names::person_key(name)).or_insert(players.len()));
        players.resize_with(players.len().max(player + 1), Vec::new);
        players[player].push(row);
    }
    players
}

/// Returns the first unreadable line that may have been this player's.
fn first_unread(unread: &UnreadBalls, name: &str) -> Option<usize> {
    unread
        .iter()
        .find(|(_, text)| text.contains(name) || !text.contains(char::is_alphabetic))
        .map(|&(line, _)| line)
}

/// Rolls one player's balls, adding any errors to `problems`. After the player's first error the next frame is
/// unknown, so from there on a ball is refused only if it would be wrong in any frame.
fn play(
    balls: &[&RollRow],
    unread: Option<usize>,
    partial: bool,
    system: System,
    problems: &mut Vec<Refusal>,
) -> Game {
    let mut game = Game::under(system);
    let mut has_error = false;
    for RollRow { bowler, mark } in balls {
        let is_frame_unknown = has_error || unread.is_some_and(|line| Some(line) < mark.place.line());
        let refusal = if !is_frame_unknown {
            game.roll_mark(&mark.value).err().map(illegal)
        } else if ["/", "X", "x"].contains(&&*mark.value)
            || Game::under(system).roll_mark(&mark.value).is_ok()
        {
            None
        } else {
            Some(illegal(MarksError::not_a_ball(values::excerpt(&mark.value), system)))
        };
        if let Some(refusal) = refusal
            && problems.len() <= MOST_PROBLEMS
        {
            let problem = format!("{}: {}", bowler.value, refusal.problem);
            problems.push(Refusal { problem, ..refusal }.at(mark.place.clone()));
            has_error = true;
        }
    }
    if let (Some(turn), Some(last)) = (game.next_turn(), balls.last())
        && !(partial || has_error || unread.is_some())
    {
        let problem =
            format!("{}'s game stops before frame {}, ball {}", last.bowler.value, turn.frame, turn.ball);
        problems.push(
            refusal!(UnfinishedGame, problem, "add the missing balls", Input::Partial)
                .at(last.mark.place.clone()),
        );
    }
    game
}
