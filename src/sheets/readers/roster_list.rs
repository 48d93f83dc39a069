//! Reads a roster as someone would write it down: a team's name, its bowlers under it, and then an empty line.

use super::{
    roster::{ROSTER, read_roster},
    roster_teams::is_no_team,
};
use crate::{
    league::{At, Code, Place, Refusal},
    scoring::System,
    sheets::{
        cells::values,
        formats::text::decode_text,
        options::ReadOptions,
        rows::{ImportedRows, RosterRow},
        source::Source,
    },
};

/// Reads a written roster. It also accepts cells pasted from a spreadsheet, either with their headings or in
/// the order team, bowler, average.
pub fn read_roster_list(source: &Source) -> Result<ImportedRows<RosterRow>, Refusal> {
    let text = decode_text(source)?;
    let is_pasted = text.lines().next().is_some_and(|line| line.contains('\t'));
    if is_pasted && let Ok(imported) = read_roster(source, &ReadOptions::default(), false) {
        return Ok(imported);
    }
    let lines: Vec<_> =
        text.lines().zip(1..).map(|(line, number)| At { value: line, place: source.line(number) }).collect();
    let mut imported = ImportedRows { rows: Vec::new(), problems: Vec::new(), warnings: Vec::new() };
    for row in lines
        .split(|line| line.value.trim().is_empty())
        .flat_map(|block| rows_of_block(block, source.systems.usual))
    {
        match row {
            Ok(row) => imported.rows.push(row),
            Err(problem) => imported.problems.push(problem),
        }
    }
    Ok(imported)
}

/// Reads a singles roster, in which each bowler is a team with their own name. The file may be a table, or just
/// names, one to a line.
pub fn read_singles(
    source: &Source,
    options: &ReadOptions,
    carry: bool,
) -> Result<ImportedRows<RosterRow>, Refusal> {
    let mut imported = match read_roster(source, options, carry) {
        Ok(imported) => imported,
        Err(no_table) => return read_names(source).ok_or(no_table),
    };
    if imported.rows.iter().all(|row| row.team.is_none()) {
        imported.rows.iter_mut().for_each(|row| row.team = Some(row.bowler.clone()));
    }
    Ok(imported)
}

/// Reads a list of names. Returns `None` if the file looks like a table that could not be read, because its
/// header would become a bowler.
fn read_names(source: &Source) -> Option<ImportedRows<RosterRow>> {
    let text = decode_text(source).ok()?;
    let lines: Vec<_> =
        text.lines().zip(1..).filter(|(line, _)| line.contains(char::is_alphanumeric)).collect();
    let ((first, _), others) = lines.split_first()?;
    let has_average = |line| split_average(line).1.is_some();
    let cells: Vec<_> = first.split([',', ';', '\t']).collect();
    let heads_averages =
        cells.len() > 1 && !has_average(first) && others.iter().any(|(line, _)| has_average(line));
    if heads_averages || cells.iter().all(|cell| ROSTER.possibly(cell).is_some()) {
        return None;
    }
    let mut imported = ImportedRows { rows: Vec::new(), problems: Vec::new(), warnings: Vec::new() };
    let mut are_substitutes = false;
    for (line, number) in lines {
        if is_no_team(line.trim().trim_end_matches(':')) {
            are_substitutes = true;
            continue;
        }
        let (name, average) = split_average(line);
        match row(None, name, average, &source.line(number), source.systems.usual) {
            Ok(row) if are_substitutes => imported.rows.push(row),
            Ok(row) => imported.rows.push(RosterRow { team: Some(row.bowler.clone()), ..row }),
            Err(problem) => imported.problems.push(problem),
        }
    }
    Some(imported)
}

fn rows_of_block(block: &[At<&str>], system: System) -> Vec<Result<RosterRow, Refusal>> {
    let mut team = None;
    let mut rows = Vec::new();
    for At { value: line, place } in block {
        let (before, average) = split_average(line);
        match (before.split_once('\t'), team) {
            (Some((own, bowler)), _) => {
                team = Some(own.trim()).filter(|own| !own.is_empty()).or(team);
                rows.push(row(team, bowler, average, place, system));
            }
            (None, Some(_)) => rows.push(row(team, before, average, place, system)),
            (None, None) => team = Some(line.trim().trim_end_matches(':')),
        }
    }
    if let (Some(heading), Some(team), []) = (block.first(), team, rows.as_slice()) {
        let why = format!("{} has no bowlers: list them straight under it", values::quoted(team));
        rows.push(Err(Code::InvalidValue.because(why).at(heading.place.clone())));
    }
    rows
}

/// Splits the average off the end of a line. The last word is the average if it starts with a digit or looks
/// like `bk175`, with or without brackets.
fn split_average(line: &str) -> (&str, Option<&str>) {
    let gaps = [' ', '\t', ',', ';'];
    let line = line.trim_end_matches(gaps);
    match line.rsplit_once(gaps).map(|(before, last)| (before, last.trim_matches(['(', ')', '[', ']']))) {
        Some((before, last))
            if last
                .trim_start_matches(['b', 'B', 'k', 'K', '*'])
                .starts_with(|first: char| first.is_ascii_digit())
                || values::likely_average(last).is_some() =>
        {
            let before = before.trim_end_matches(gaps);
            let marked = before
                .rsplit_once(gaps)
                .filter(|(_, word)| ["bk", "book"].contains(&&*word.trim_start_matches('(').to_lowercase()));
            (
                marked.map_or(before, |(name, _)| name).trim_end_matches(gaps).trim_end_matches(" -"),
                Some(last),
            )
        }
        _ => (line, None),
    }
}

/// Removes a list's number or bullet, as in `1. Ada Okafor` or `- Ben Ito`.
fn without_list_mark(name: &str) -> &str {
    let is_number =
        |mark: &str| mark.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u8>().is_ok());
    match name.trim_start().split_once(' ') {
        Some((mark, rest)) if is_number(mark) || ["-", "*", "•"].contains(&mark) => rest,
        _ => name,
    }
}

fn row(
    team: Option<&str>,
    bowler: &str,
    average: Option<&str>,
    place: &Place,
    system: System,
) -> Result<RosterRow, Refusal> {
    let placed = |refusal: Refusal| refusal.at(place.clone());
    let named = |name| Ok(At { value: values::label(name).map_err(placed)?, place: place.clone() });
    if bowler.contains('\t') {
        let why = "it has more than a team, a bowler and an average: paste the columns' headings too";
        return Err(placed(Code::InvalidValue.because(why)));
    }
    Ok(RosterRow {
        team: team.filter(|team| !is_no_team(team)).map(named).transpose()?,
        entering_average: average
            .map(|text| values::average(text, system))
            .transpose()
            .map_err(placed)?
            .filter(|&pins| pins > 0),
        ..RosterRow::of(named(without_list_mark(bowler))?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let imported = read_roster_list(&Source::new("list", text)).unwrap();
        let row = |row: &RosterRow| {
            let team = row.team.as_ref().map_or("-", |team| &team.value);
            format!("{team}/{}/{}", row.bowler.value, row.entering_average.unwrap_or_default())
        };
        let problem = |problem: &Refusal| problem.place.as_ref().unwrap().to_string();
        imported.rows.iter().map(row).chain(imported.problems.iter().map(problem)).collect()
    }

    #[test]
    fn an_empty_line_starts_the_next_team() {
        assert_eq!(
            read("Lucky 13:\r\nAda Okafor 172\r\nBen Ito, 150\r\n\r\n\r\nSubstitutes\r\nCy Dunn\r\n"),
            ["Lucky 13/Ada Okafor/172", "Lucky 13/Ben Ito/150", "-/Cy Dunn/0"]
        );
    }

    #[test]
    fn pasted_cells_are_read_with_or_without_their_headings() {
        let expected = ["Owls/Ada Okafor/172", "Owls/Ben Ito/0"];
        assert_eq!(read("Owls\tAda Okafor\t172\n\tBen Ito\t\n"), expected);
        assert_eq!(read("Avg\tName\tTeam\n172\tAda Okafor\tOwls\n\tBen Ito\tOwls\n"), expected);
    }

    #[test]
    fn a_list_from_an_email_may_have_numbers_and_brackets() {
        assert_eq!(read("Owls\n1. Ada Okafor (172)\n• Ben Ito\n"), ["Owls/Ada Okafor/172", "Owls/Ben Ito/0"]);
    }

    #[test]
    fn a_book_average_is_no_part_of_a_name() {
        assert_eq!(
            read("Owls\nAda Okafor bk175\nBen Ito (BK 150)\nCy Dunn 160bk\n"),
            ["Owls/Ada Okafor/175", "Owls/Ben Ito/150", "Owls/Cy Dunn/160"]
        );
    }

    #[test]
    fn a_header_is_never_a_singles_bowler() {
        for text in
            ["bowler,entering_average\n", "entering_average\n172\n", "Spieler,Schnitt\nAda Okafor,172\n"]
        {
            let source = Source::new("list", text);
            assert!(read_singles(&source, &ReadOptions::default(), false).is_err(), "{text}");
        }
    }

    #[test]
    fn every_problem_has_its_line() {
        assert_eq!(read("Owls\n\nLarks\nAda Okafor 1720\n"), ["list, line 1", "list, line 4"]);
    }
}
