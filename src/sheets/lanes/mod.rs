//! Reads the score file (`.s00`) of a bowling center's scoring system. The file holds one night. It is
//! converted here to the table that each import expects, so all later steps are shared with other files.
//!
//! The file's two layouts were worked out from one center's files, with no specification.

mod fixed;
mod night;
mod tabbed;
mod tables;

use std::collections::HashSet;

use night::damaged;

use super::{
    formats::lines::FileLine,
    source::Source,
    table::{header::Header, header_reader::HeaderReader, search::FoundTable},
};
use crate::league::{Code, Refusal, Warning};

/// Recognizes a score file by its content, whatever its name.
pub fn is_score_file(source: &Source) -> bool {
    fixed::is_it(&source.bytes) || tabbed::is_it(source)
}

pub fn table(reader: &HeaderReader) -> Result<FoundTable, Refusal> {
    let source = reader.source;
    source.check_size()?;
    let night = if fixed::is_it(&source.bytes) { fixed::read(source)? } else { tabbed::read(source)? };
    if let Some(stray) =
        night.games.iter().find(|game| night.teams.iter().all(|team| team.number != game.team))
    {
        return Err(
            damaged(format!("team {} has no line of its own", stray.team)).at(source.line(stray.line))
        );
    }
    let mut seen = HashSet::new();
    if let Some(again) = night.games.iter().find(|game| !seen.insert((game.team, game.position, game.number)))
    {
        return Err(damaged("this position's game is in it twice").at(source.line(again.line)));
    }
    let layout = reader.layouts[0];
    let mut warnings = Vec::<Warning>::new();
    let rows = match layout.name {
        "scores" | "history" => tables::scores(&night),
        "roster" => tables::roster(&night, source, &mut warnings),
        "schedule" => tables::pairings(&night, source)?,
        _ => {
            let problem = format!("this is a score file from the lanes, which has no {}", layout.name);
            return Err(source
                .refusal(Code::UnreadableFile, problem)
                .fix("read it as scores, a roster or a schedule"));
        }
    };
    let lines = rows.into_iter().map(|(number, cells)| FileLine::of(number, cells));
    let mut lines: Vec<_> = lines.collect::<Result<_, _>>().map_err(|refusal| refusal.at(source.place()))?;
    lines.sort_by_key(|line| line.number);
    let header = Header::of(lines[0].clone(), layout, &reader.choices);
    Ok(FoundTable { file: source.name.clone(), header, lines, warnings })
}
