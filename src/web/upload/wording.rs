//! The readers speak of flags. Here each is a control on the page.

use crate::{
    app::{Error, Result},
    league::{Code, Refusal},
    web::frame::sentence,
};

/// In order: a phrase comes before any flag that is in it.
const PHRASES: [(&str, &str); 20] = [
    (": to change it, give --correct and a --reason", ""),
    (": mend the name, or give --add-bowlers for someone new", ": say who it is"),
    ("give --dates day-first or --dates month-first", "choose under --dates"),
    ("give --empty-team substitute or --empty-team above", "choose under “A row with no team”"),
    ("give --sheet one of", "choose the --sheet from"),
    ("give --partial", "tick “Accept unfinished games”"),
    ("leave out --week", "clear --week"),
    ("import its roster", "upload its roster"),
    ("give --", "fill in --"),
    ("--sheet", "“Sheet”"),
    ("--dates", "“Dates”"),
    ("--date", "“Bowled on”"),
    ("--week", "“Week”"),
    ("--game", "“Game”"),
    ("--bowler", "“Bowler”"),
    ("--team", "“Substitutes' team”"),
    ("--season", "“Season”"),
    ("--column", "a column's list"),
    ("name the team that they bowl for", "add the team that they bowl for"),
    ("`", ""),
];

pub fn plain(message: &str) -> String {
    let message = match message.split_once(" --column \"") {
        Some((start, _)) => {
            let endings = [", as with", ", with", " with", " give"];
            let start = endings.iter().find_map(|ending| start.strip_suffix(ending)).unwrap_or(start);
            format!("{start}{} the list above the column", if start.ends_with(',') { " use" } else { ", in" })
        }
        None => message.to_owned(),
    };
    sentence(&PHRASES.iter().fold(message, |text, (flag, words)| text.replace(flag, words)))
}

/// Why a confirmed upload was not recorded. The preview that follows shows the rest.
pub fn setback(error: Error) -> Result<&'static str> {
    match error {
        Error::Refused(why) if why.iter().all(|Refusal { code, .. }| *code == Code::ReasonRequired) => {
            Ok("Nothing was recorded. Say why the record is being changed.")
        }
        Error::Refused(_) | Error::Conflict(_) => {
            Ok("Nothing was recorded, because the league has changed since the preview. Look it over again.")
        }
        fault => Err(fault),
    }
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn flags_become_the_pages_controls() {
        assert_eq!(
            plain("this row has no week or date: give --week"),
            "This row has no week or date: fill in “Week”."
        );
        assert_eq!(
            plain("left out. If it is needed, give --column \"Notes=COLUMN\""),
            "Left out. If it is needed, use the list above the column."
        );
        assert_eq!(
            plain("leave one out, as with --column \"#3=ignore\""),
            "Leave one out, in the list above the column."
        );
    }
}
