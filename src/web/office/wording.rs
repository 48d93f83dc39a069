//! Refusals and warnings name flags and commands. On a page, those become its controls and links to forms.

use maud::{Markup, html};

use super::{
    form::{Control, Field},
    tasks::Task,
};
use crate::{
    league::{Code, Refusal},
    reports::capitalised,
    web::frame::{Urls, sentence},
};

/// The commands that are no task: their words, what their page is called, and where it is.
const PAGES: &[(&str, &str, &str)] = &[
    ("import-scores", "Upload", "/upload"),
    ("import-schedule", "Upload", "/upload"),
    ("import-standings", "Upload", "/upload"),
    ("league-create", "Start a league", "/new"),
    ("league-start", "Start a league", "/new"),
    ("log", "History", "/history"),
    ("people-list", "People", "/office/people"),
    ("pinfall-export", "Download the league", "/office/safekeeping"),
    ("pinfall-rebuild", "Rebuild", "/office/safekeeping"),
    ("pinfall-verify", "Verify the records", "/office/safekeeping"),
    ("recap", "Recap", "/recap"),
    ("record", "Enter scores", "/night"),
    ("roll", "Score lanes", "/lanes"),
    ("season-winners", "League and season", "/office/season"),
    ("team-list", "Teams and rosters", "/office/teams"),
];

#[derive(Default, Clone, Copy)]
pub struct Wording<'a> {
    /// Of the form that the words are about.
    pub fields: &'a [Field],
    /// Without them, a page is named and not linked.
    pub urls: Option<&'a Urls>,
}

impl Wording<'_> {
    pub fn refusal(&self, refusal: &Refusal) -> Markup {
        let place = refusal.place.as_ref();
        let line = place.and_then(|place| place.line).map(|line| format!("Line {line}: "));
        let heading = place.and_then(|place| place.heading.as_ref()).map(|heading| format!("{heading}: "));
        let message = match refusal.code {
            Code::ReasonRequired => "say why, so that the history can tell the captains",
            Code::CommandIdReused => "this form was saved once already. To save this too, send it again",
            _ => &refusal.message,
        };
        self.linked(&format!("{}{}{message}", line.unwrap_or_default(), heading.unwrap_or_default()))
    }

    /// With a rule's key, such as `absent.penalty`, in the form's words.
    pub fn summary(&self, summary: &str) -> String {
        let word = |word: &str| match self.field(word).filter(|_| word.contains(['.', '_'])) {
            Some(_) => format!("“{}”", capitalised(&word.replace('.', ": ").replace('_', " "))),
            None => word.to_owned(),
        };
        sentence(&summary.split(' ').map(word).collect::<Vec<_>>().join(" "))
    }

    pub fn linked(&self, message: &str) -> Markup {
        html! {
            @for (text, path) in self.pieces(message) {
                @match path.zip(self.urls) {
                    Some((path, _)) if path == "/new" => a href=(path) { (text) },
                    Some((path, urls)) => a href=(urls.page(&path)) { (text) },
                    None => (text),
                }
            }
        }
    }

    pub fn plain(&self, message: &str) -> String {
        self.pieces(message).into_iter().map(|(text, _)| text).collect()
    }

    fn pieces(&self, message: &str) -> Vec<(String, Option<String>)> {
        let message = sentence(&self.with_labelled_setting(message));
        let piece = |(index, text): (usize, &str)| match page_of(text).filter(|_| index % 2 == 1) {
            Some((title, path)) => (format!("“{title}”"), Some(path)),
            None => (self.without_flags(text), None),
        };
        message.split('`').enumerate().map(piece).collect()
    }

    /// `handicap.basis: …` begins with its field's label instead.
    fn with_labelled_setting(&self, message: &str) -> String {
        let labelled = message.split_once(": ").and_then(|(key, why)| Some((self.field(key)?, why)));
        labelled.map_or_else(|| message.into(), |(field, why)| format!("{}: {why}", field.label))
    }

    fn without_flags(&self, text: &str) -> String {
        let mut pieces = text.split(" --");
        let mut plain = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = piece.find(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
            let (flag, rest) = piece.split_at(end.unwrap_or(piece.len()));
            let field = self.field(&flag.replace('-', "_"));
            if field.is_some_and(|field| matches!(field.control, Control::Tick)) && plain.ends_with("give") {
                plain.replace_range(plain.len() - "give".len().., "tick");
            }
            let name = field.map_or_else(|| in_words(flag), |field| format!("“{}”", field.label));
            plain += &format!(" {name}{rest}");
        }
        plain
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name && !field.label.is_empty())
    }
}

/// A flag that the form has no field for.
fn in_words(flag: &str) -> String {
    match flag {
        "" => "--".into(),
        "from-week" => "a first week".into(),
        "db" => "database".into(),
        "correct" => "it as a correction".into(),
        "replace" => "“Replace what is already scheduled”".into(),
        "remove" => "nothing, to take it back".into(),
        _ => flag.replace('-', " "),
    }
}

/// What a command's page is called, and its path.
fn page_of(command: &str) -> Option<(&'static str, String)> {
    let words: Vec<_> = command.split(' ').take(2).collect();
    [words.join("-"), words.first()?.to_string()].into_iter().find_map(|slug| {
        let task = Task::find(&slug).map(|(_, task)| (task.title, format!("/office/{slug}")));
        task.or_else(|| PAGES.iter().find(|page| page.0 == slug).map(|page| (page.1, page.2.into())))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_become_controls_and_commands_become_pages() {
        let fields = [Field::tick("add_bowlers", "They are new"), Field::text("to_team", "For which team")];
        let plain = |message| Wording { fields: &fields, urls: None }.plain(message);

        assert_eq!(plain("mend it, or give --add-bowlers"), "Mend it, or tick “They are new”.");
        assert_eq!(plain("say what: --to-team, or nothing"), "Say what: “For which team”, or nothing.");
        assert_eq!(plain("use `week count 3 nothing`"), "Use “Say that a week doesn't count”.");
        assert_eq!(plain("see `recap --week 2`"), "See “Recap”.");
        assert_eq!(plain("frame \"9- -- X\" is wrong"), "Frame \"9- -- X\" is wrong.");
    }
}
