//! Turns a wide table into rows. Its lines each hold several rows side by side: one for each bowler, each week or
//! each lineup position.
//!
//! The header's columns are split into groups. Each group has its own columns and those that all groups share,
//! and is read as one row. No cell is copied, so an error still points to its place in the file.

use std::collections::BTreeMap;

use super::{
    columns::{ColumnMeaning, Columns, ValueInHeading, key},
    header::Header,
    layout::{ColumnChoice, Layout},
    numbered::{self, Numbered},
    sample::Sample,
};
use crate::sheets::{
    cells::{dates, values},
    formats::lines::{FileLine, MOST_COLUMNS},
};

/// More columns than this that are headed by bare numbers are weeks, because no night has so many games.
const MOST_GAMES: usize = 12;

/// A column that belongs to one group.
struct GroupedColumn {
    index: usize,
    meaning: ColumnMeaning,
    /// What the group's heading says of all its rows.
    value: ValueInHeading,
}

/// Reads a header whose headings are weeks, dates or bowlers' names. These may be on the line `above`, each over
/// its own games.
pub fn by_heading(
    plain: &Header,
    above: Option<&FileLine>,
    choices: &[ColumnChoice],
    sample: &Sample,
) -> Option<Header> {
    let layout = plain.layout;
    layout.under_a_week()?;
    let mut grouped = grouped_columns(plain, above, choices, sample);
    if above.is_none() {
        add_bowlers(&mut grouped, plain, sample);
    }
    let first = grouped.first()?.value.clone();
    grouped.retain(|column| column.value.meaning == first.meaning);
    // A column that the first group lacks, such as the season's total, only happens to follow the last group.
    let in_first: Vec<_> =
        grouped.iter().filter(|it| it.value.text == first.text).map(|it| it.meaning).collect();
    grouped.retain(|column| {
        in_first.contains(&column.meaning) || matches!(column.meaning, ColumnMeaning::Game(_))
    });

    let heading = |index| match (plain.line.cell(index), above) {
        _ if grouped.iter().any(|column| column.index == index) => "",
        ("", Some(above)) => above.cell(index),
        (own, _) => own,
    };
    let mut shared = layout.columns((0..plain.line.cells().count()).map(heading), choices);
    let has_own_games =
        shared.has_any(|it| matches!(it, ColumnMeaning::Game(_))) && first.meaning == ColumnMeaning::Bowler;
    if shared.has(first.meaning) || has_own_games {
        return None;
    }
    // A figure beside the groups is about all of them together.
    shared.remove_all(|column| column.is_added_up() || column.is_calculated());

    let mut groups: Vec<Columns> = Vec::new();
    for GroupedColumn { index, meaning, value } in &grouped {
        let is_its_group =
            |group: &&mut Columns| group.in_heading.as_ref().is_some_and(|own| own.text == value.text);
        match groups.iter_mut().rfind(is_its_group).filter(|group| !group.has(*meaning)) {
            Some(group) => group.put(*meaning, *index),
            None => {
                let mut group = shared.clone();
                group.put(*meaning, *index);
                group.in_heading = Some(value.clone());
                groups.push(group);
            }
        }
    }
    let is_chosen = grouped.iter().any(|column| plain.chosen.contains(&column.index));
    let could_be_a_title =
        groups.len() == 1 && (above.is_some() || first.meaning != ColumnMeaning::Bowler && !is_chosen);
    let figures: Vec<_> = grouped.iter().filter(|it| it.meaning.is_added_up()).map(|it| it.index).collect();
    let has_the_figures = if layout.numbered == Numbered::Games {
        sample.holds_games(&figures)
    } else {
        figures.iter().any(|&index| sample.mostly(index, |text| values::figure(text).is_some()))
    };
    if could_be_a_title || !(has_the_figures || is_chosen) {
        return None;
    }
    Some(Header { groups, first_line: above.map_or(plain.first_line, |above| above.number), ..plain.clone() })
}

fn grouped_columns(
    plain: &Header,
    above: Option<&FileLine>,
    choices: &[ColumnChoice],
    sample: &Sample,
) -> Vec<GroupedColumn> {
    let layout = plain.layout;
    let keys: Vec<_> = plain.line.cells().map(key).collect();
    let bare_numbers = numbered::run(keys.iter().map(String::as_str).enumerate()).len();
    let numbers_are_weeks = bare_numbers > if layout.numbered == Numbered::Games { MOST_GAMES } else { 1 };
    let width = plain.chosen.iter().map(|index| index + 1).chain([keys.len()]).max().unwrap_or_default();
    let mut grouped = Vec::new();
    let mut spanning = "";
    for index in 0..width.min(MOST_COLUMNS) {
        let own = plain.line.cell(index);
        let choice = ColumnChoice::find(choices, index, own);
        let heading = choice.map_or(own, |choice| &choice.to);
        let value =
            |meaning, text: &str| ValueInHeading { meaning, text: text.to_owned(), index: Some(index) };
        let split = if let Some(above) = above {
            if !above.cell(index).is_empty() {
                // "Week" over "1" starts the weeks, but "Week" over "No" is the heading of one column.
                let starts_a_group = numbered::bare(&key(heading)).is_some()
                    || split_heading(above.cell(index), index, layout, sample).is_some();
                spanning = if starts_a_group { above.cell(index) } else { "" };
            }
            match split_heading(spanning, index, layout, sample) {
                _ if heading.is_empty() || spanning.is_empty() => None,
                Some((value, rest)) if rest.is_empty() => Some((value, heading.to_owned())),
                _ => split_heading(&format!("{spanning} {heading}"), index, layout, sample),
            }
        } else if choice.is_some_and(ColumnChoice::is_games_of_bowler) {
            Some((value(ColumnMeaning::Bowler, own), String::new()))
        } else if numbers_are_weeks
            && !heading.contains('/')
            && let Some(week) = numbered::bare(&key(heading))
        {
            Some((value(ColumnMeaning::Week, &week.to_string()), String::new()))
        } else {
            split_heading(heading, index, layout, sample)
        };
        let Some((value, rest)) = split else { continue };
        let meaning = if rest.is_empty() { layout.under_a_week() } else { layout.chosen(&rest) };
        let meaning =
            if meaning == Some(ColumnMeaning::GameNumber) { Some(ColumnMeaning::Score) } else { meaning };
        if let Some(meaning) = meaning
            && (meaning.is_added_up() || meaning.is_calculated() || meaning == ColumnMeaning::Method)
        {
            grouped.push(GroupedColumn { index, meaning, value });
        }
    }
    grouped
}

/// Splits a heading into the week, date or bowler that it gives and the rest, as `Wk3 Gm1` has week 3 and `Gm1`.
fn split_heading(
    heading: &str,
    index: usize,
    layout: &Layout,
    sample: &Sample,
) -> Option<(ValueInHeading, String)> {
    let value = |meaning, text: &str| ValueInHeading { meaning, text: text.to_owned(), index: Some(index) };
    if let Some((week, rest)) = numbered::week(&key(heading)) {
        Some((value(ColumnMeaning::Week, &week.to_string()), rest.to_owned()))
    } else if dates::is_written_date(heading) {
        Some((value(ColumnMeaning::Date, heading), String::new()))
    } else if let Some(week) = sample.source.known.week_on(heading) {
        Some((value(ColumnMeaning::Week, &week.to_string()), String::new()))
    } else if sample.source.known.is_bowler(heading) && layout.possibly(heading).is_none() {
        Some((value(ColumnMeaning::Bowler, heading), String::new()))
    } else {
        None
    }
}

/// Adds the columns of games that are headed by newcomers' names. Beside one of the league's bowlers any word may
/// be a name. Otherwise each heading must look like a whole name.
fn add_bowlers(grouped: &mut Vec<GroupedColumn>, plain: &Header, sample: &Sample) {
    let is_by_bowler = grouped.iter().all(|column| column.value.meaning == ColumnMeaning::Bowler);
    let is_chosen = grouped.iter().any(|column| plain.chosen.contains(&column.index));
    let has_figures = plain.line.filled().any(|(_, text)| values::is_figure(text));
    if has_figures && !is_chosen && is_by_bowler {
        // A line with a bowler's name and some figures is that bowler's row.
        grouped.clear();
    }
    if plain.layout.numbered != Numbered::Games
        || !is_by_bowler
        || is_chosen
        || has_figures
        || plain.columns().has_bowler()
    {
        return;
    }
    let words = |index| values::words(plain.line.cell(index));
    let could_be_a_name = |&(index, heading): &(usize, &str)| {
        plain.is_undecided(index)
            && heading.starts_with(char::is_alphabetic)
            && !heading.contains(|c: char| c.is_ascii_digit())
            && words(index).iter().all(|word| word.len() < 3 || plain.layout.possibly(word).is_none())
    };
    let mut columns: Vec<_> = plain.line.filled().filter(could_be_a_name).map(|(index, _)| index).collect();
    if grouped.is_empty() {
        columns.retain(|&index| words(index).len() > 1);
        let all_have = |word: &String| columns.iter().all(|&index| words(index).contains(word));
        if columns.len() < 2
            || words(columns[0]).iter().any(all_have)
            || plain.fits()
            || !plain.columns().has_night()
        {
            return;
        }
    }
    columns.retain(|&index| sample.holds_games(&[index]));
    for &index in &columns {
        let others: Vec<_> = columns.iter().copied().filter(|&other| other != index).collect();
        let is_calculated =
            sample.rows.len() > 2 && (sample.is_sum(index, &others) || sample.is_mean(index, &others));
        if !is_calculated && grouped.iter().all(|column| column.index != index) {
            let text = plain.line.cell(index).to_owned();
            let value = ValueInHeading { meaning: ColumnMeaning::Bowler, text, index: Some(index) };
            grouped.push(GroupedColumn { index, meaning: ColumnMeaning::Score, value });
        }
    }
    grouped.sort_by_key(|column| column.index);
}

/// Reads a header that has several columns of bowlers, each with its own figures, as `Player 1, Pins 1, Player 2,
/// Pins 2` does. The first column of each repeated meaning is in the first group, and so on.
pub fn by_position(plain: &Header, choices: &[ColumnChoice], sample: &Sample) -> Option<Header> {
    let layout = plain.layout;
    if !layout.knows(ColumnMeaning::Bowler) || plain.line.filled().count() + plain.chosen.len() < 2 {
        return None;
    }
    let mut headings: BTreeMap<_, _> = plain.line.filled().collect();
    for &index in &plain.chosen {
        if let Some(choice) = ColumnChoice::find(choices, index, plain.line.cell(index)) {
            headings.insert(index, &choice.to);
        }
    }
    let is_a_header = headings.values().filter(|heading| layout.possibly(heading).is_some()).count() > 1;
    for (&index, heading) in &mut headings {
        if is_a_header
            && plain.is_undecided(index)
            && !heading.contains(|c: char| c.is_ascii_digit())
            && sample.holds_bowlers(index)
        {
            *heading = "bowler";
        }
    }
    let mut repeated: BTreeMap<ColumnMeaning, Vec<usize>> = BTreeMap::new();
    let mut is_numbered = false;
    for (attempt, shorten) in [whole, without_position, last_word].into_iter().enumerate() {
        let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (&index, heading) in &headings {
            if let Some(short) = shorten(heading, layout)
                && !repeated.values().any(|taken| taken.contains(&index))
            {
                alike.entry(short).or_default().push(index);
            }
        }
        for (short, columns) in alike.into_iter().filter(|(_, columns)| columns.len() > 1) {
            match layout.chosen(&short) {
                // `Game 1` and `Game 2` are two games, and not a game's number for each of two bowlers.
                None | Some(ColumnMeaning::GameNumber | ColumnMeaning::Week) => {}
                Some(meaning) => {
                    is_numbered |= meaning == ColumnMeaning::Bowler && attempt == 1;
                    repeated.entry(meaning).or_insert(columns);
                }
            }
        }
    }
    let bowlers = repeated.get(&ColumnMeaning::Bowler)?.clone();
    repeated.retain(|_, columns| columns.len() == bowlers.len());
    let has_own_figures = repeated.keys().any(|meaning| meaning.is_added_up() || meaning.is_calculated());
    let is_chosen = bowlers.iter().all(|index| plain.chosen.contains(index));
    let lists_only_names = layout.under_a_week().is_none() && (is_numbered || is_chosen);
    let names_differ = sample.rows.iter().any(|row| row.cell(bowlers[0]) != row.cell(bowlers[1]));
    if !(has_own_figures || lists_only_names) || !names_differ {
        return None;
    }
    let is_repeated = |index| repeated.values().any(|columns| columns.contains(&index));
    let cells =
        plain.line.cells().enumerate().map(|(index, heading)| if is_repeated(index) { "" } else { heading });
    let mut shared = layout.columns(cells, choices);
    shared.remove_all(|column| {
        repeated.contains_key(&column) || column.is_added_up() || column.is_calculated()
    });
    let has_positions = is_numbered
        && layout.knows(ColumnMeaning::Position)
        && shared.has(ColumnMeaning::Team)
        && !shared.has(ColumnMeaning::Position);
    let group = |place: usize| {
        let mut group = shared.clone();
        for (&meaning, columns) in &repeated {
            // Only a roster's own headings say that its figures are this season's.
            if plain.columns().has(meaning) && !plain.columns().is_guessed(meaning) {
                group.put(meaning, columns[place]);
            } else {
                group.guess(meaning, columns[place]);
            }
        }
        if has_positions {
            let text = (place + 1).to_string();
            group.in_heading =
                Some(ValueInHeading { meaning: ColumnMeaning::Position, text, index: Some(bowlers[place]) });
        }
        group
    };
    Some(Header { groups: (0..bowlers.len()).map(group).collect(), ..plain.clone() })
}

fn whole(heading: &str, _: &Layout) -> Option<String> {
    Some(key(heading))
}

/// Shortens `Pins 2` to `pins`, and `Bowler 2 Game 1` to `game1`.
fn without_position(heading: &str, layout: &Layout) -> Option<String> {
    let key = key(heading);
    let (word, _, rest) = numbered::split_number(&key)?;
    let names_a_position =
        word == "p" || matches!(layout.possibly(word), Some(ColumnMeaning::Bowler | ColumnMeaning::Position));
    match (names_a_position, rest) {
        (true, "") => Some("bowler".to_owned()),
        (true, rest) => Some(rest.to_owned()),
        (false, "") => Some(word.to_owned()),
        (false, _) => None,
    }
}

/// Shortens an unknown heading such as `Away Player` to `player`.
fn last_word(heading: &str, layout: &Layout) -> Option<String> {
    if layout.possibly(heading).is_some() { None } else { values::words(heading).pop() }
}
