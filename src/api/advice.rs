//! Words the steps of a fix in terms of the API's fields and operations.

use crate::league::{Action, Input, Step};

pub fn step_wording(step: &Step) -> Option<String> {
    Some(match step {
        Step::Advice { text } => text.clone(),
        // An API caller can't choose the server's database, so this step is omitted.
        Step::Give { field: Input::Db, .. } => return None,
        Step::Give { field: Input::Yes, .. } => "send it again with confirm=true".into(),
        Step::Give { field, what: None } => format!("give {}", field.name()),
        Step::Give { field, what: Some(what) } => format!("give {} {what}", field.name()),
        Step::Omit { field } => format!("leave {} out", field.name()),
        Step::Correct => "give correct and a reason".into(),
        Step::Use { action: Action::Undo, with } => {
            let entry: String = with.iter().map(|(_, entry)| format!(" with entry {entry}")).collect();
            format!("use the operation undo{entry}")
        }
        Step::Use { action, .. } => {
            format!("{} the operation {}", action.verb(), operation_id(action.name()))
        }
        Step::ChangeSetting { key } => format!("change {key}"),
        Step::Rebuild => "the operation rebuild will fix it".into(),
    })
}

pub fn operation_id(words: &str) -> String {
    words.replace([' ', '-'], "_")
}
