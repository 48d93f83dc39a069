//! A mend, as fields and operations.

use crate::league::{Input, Step};

pub fn step_wording(step: &Step) -> Option<String> {
    Some(match step {
        Step::Advice { text } => text.clone(),
        // The server's database is not the caller's to choose.
        Step::Give { field: Input::Db, .. } => return None,
        Step::Give { field: Input::Yes, .. } => "send it again with confirm=true".into(),
        Step::Give { field, what: None } => format!("give {}", field.name()),
        Step::Give { field, what: Some(what) } => format!("give {} {what}", field.name()),
        Step::Omit { field } => format!("leave {} out", field.name()),
        Step::Correct => "give correct and a reason".into(),
        Step::Use { action, .. } => {
            format!("{} the operation {}", action.verb(), operation_id(action.name()))
        }
        Step::Rebuild => "the operation rebuild will mend it".into(),
    })
}

pub fn operation_id(words: &str) -> String {
    words.replace([' ', '-'], "_")
}
