//! Words the steps of a suggested fix as command-line flags and commands.

use crate::league::{Action, Input, Step};

pub fn step_wording(step: &Step) -> Option<String> {
    Some(match step {
        Step::Advice { text } => text.clone(),
        Step::Give { field, what: None } => format!("give {}", flag(*field)),
        Step::Give { field, what: Some(what) } => format!("give {} {what}", flag(*field)),
        Step::Omit { field } => format!("leave {} out", flag(*field)),
        Step::Correct => "give --correct and a --reason".into(),
        Step::Use { action: Action::Undo, with } => {
            let entry: String = with.iter().map(|(_, entry)| format!(" {entry}")).collect();
            format!("use `pinfall undo{entry}`")
        }
        Step::Use { action, with } => {
            // A report's fields are all flags, so the suggested report can be run as printed. A command needs
            // more arguments than we know.
            let known = if action.is_report() { with.as_slice() } else { &[] };
            let flags: String =
                known.iter().map(|(field, value)| format!(" {} {value}", flag(*field))).collect();
            format!("{} `pinfall {}{flags}`", action.verb(), action.name())
        }
        Step::ChangeSetting { key } => format!("change {key}"),
        Step::Rebuild => "`pinfall rebuild` will fix it".into(),
    })
}

fn flag(field: Input) -> String {
    format!("--{}", field.name().replace('_', "-"))
}
