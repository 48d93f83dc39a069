//! Refusals and warnings as structured data. Code below the interfaces never names a flag, a route or a page.
//! Each interface chooses its own wording for a [`Fix`].

mod codes;
mod fix;
mod place;

use std::fmt;

pub use codes::{Code, WarningCode};
pub use fix::{Action, Fix, Input, Step};
pub use place::{At, Place};

/// Why a command was not accepted.
pub type Refusal = Diagnostic<Code>;
/// A concern about a command that was accepted.
pub type Warning = Diagnostic<WarningCode>;

/// A problem and its possible fixes. Its `Display` includes only the advice that is the same in every
/// interface.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic<C> {
    pub code: C,
    pub problem: String,
    pub field: Option<FieldAtFault>,
    /// Alternative fixes, any one of which is enough.
    pub fixes: Vec<Fix>,
    pub place: Option<Box<Place>>,
}

/// The part of a request that caused the problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FieldAtFault {
    Input(Input),
    /// One of the league's rules, by its key.
    Setting(String),
}

impl Code {
    pub fn because(self, problem: impl ToString) -> Refusal {
        Diagnostic::new(self, problem)
    }
}

impl FieldAtFault {
    pub fn name(&self) -> &str {
        match self {
            Self::Input(input) => input.name(),
            Self::Setting(key) => key,
        }
    }
}

impl<C> Diagnostic<C> {
    pub fn new(code: C, problem: impl ToString) -> Self {
        Self { code, problem: problem.to_string(), field: None, fixes: Vec::new(), place: None }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub fn about(self, input: Input) -> Self {
        Self { field: Some(FieldAtFault::Input(input)), ..self }
    }

    pub fn fix(mut self, fix: impl Into<Fix>) -> Self {
        self.fixes.push(fix.into());
        self
    }

    /// Describes the problem, followed by each fix that `step_wording` has words for.
    pub fn message(&self, step_wording: StepWording) -> String {
        let setting = match &self.field {
            Some(FieldAtFault::Setting(key)) if self.place.is_none() => format!("{key}: "),
            _ => String::new(),
        };
        let fixes = Fix::alternatives(&self.fixes, step_wording);
        let colon = if fixes.is_empty() { "" } else { ": " };
        format!("{setting}{}{colon}{fixes}", self.problem)
    }

    /// Returns the message, preceded by its place in a file if it has one.
    pub fn told(&self, step_wording: StepWording) -> String {
        match &self.place {
            Some(place) => format!("{place}: {}", self.message(step_wording)),
            None => self.message(step_wording),
        }
    }
}

impl Fix {
    /// Lists the fixes that `step_wording` has words for, with "or" between them.
    pub fn alternatives(fixes: &[Self], step_wording: StepWording) -> String {
        let worded = |fix: &Self| Some(format!("{}{}", fix.lead_in(), step_wording(&fix.step)?));
        fixes.iter().filter_map(worded).collect::<Vec<_>>().join(", or ")
    }
}

impl Warning {
    pub fn needs_confirming(&self) -> bool {
        self.code == WarningCode::ProbableMistake
    }

    /// Turns this warning of a probable mistake into the refusal for a request that was not confirmed.
    pub fn unconfirmed(self) -> Refusal {
        self.refused_as(Code::NeedsConfirming).fix(Input::Yes.purpose("if it is right"))
    }

    pub fn refused_as(self, code: Code) -> Refusal {
        let Self { problem, field, fixes, place, .. } = self;
        Refusal { code, problem, field, fixes, place }
    }
}

/// Returns an interface's wording for a step, or `None` if the step can't be taken in that interface.
pub type StepWording = fn(&Step) -> Option<String>;

impl<C> fmt::Display for Diagnostic<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told(Step::advice))
    }
}

/// Collects refusals, so that all the problems in a file are listed at once.
#[derive(Debug, Default)]
pub struct Problems(pub Vec<Refusal>);

impl Problems {
    /// Returns the value, or records the refusal and returns `None`. A refusal that has no place of its own is
    /// given `place`.
    pub fn note<T>(&mut self, place: &Place, result: Result<T, Refusal>) -> Option<T> {
        let placed =
            |refusal: Refusal| if refusal.place.is_some() { refusal } else { refusal.at(place.clone()) };
        result.map_err(|refusal| self.0.push(placed(refusal))).ok()
    }

    pub fn finish(mut self) -> Result<(), Vec<Refusal>> {
        // A closed season is reported once and without a place, because it would refuse every cell and no cell
        // is to blame.
        if let Some(closed) = self.0.iter().find(|refusal| refusal.code == Code::SeasonClosed) {
            return Err(vec![Refusal { place: None, ..closed.clone() }]);
        }
        self.0.sort_by(|a, b| a.place.cmp(&b.place));
        self.0.dedup();
        if self.0.is_empty() { Ok(()) } else { Err(self.0) }
    }
}

/// Builds a diagnostic from a code, the problem and any fixes. A string literal is a format string, and a
/// literal given as a fix becomes advice.
macro_rules! diagnostic {
    (@ $text:literal) => { format!($text) };
    (@ $other:expr) => { $other };
    ($code:expr, $problem:expr $(, $fix:expr)* $(,)?) => {
        $crate::league::Diagnostic::new($code, $crate::league::diagnostic!(@ $problem))
            $(.fix($crate::league::diagnostic!(@ $fix)))*
    };
}

/// Builds a refusal, as in `refusal!(UnknownWeek, "week {week} is not on the schedule", Action::WeekAdd)`.
macro_rules! refusal {
    ($code:ident, $($rest:tt)+) => { $crate::league::diagnostic!($crate::league::Code::$code, $($rest)+) };
}

macro_rules! warning {
    ($code:ident, $($rest:tt)+) => { $crate::league::diagnostic!($crate::league::WarningCode::$code, $($rest)+) };
}

/// Returns early with a [`refusal!`].
macro_rules! refuse {
    ($($refusal:tt)+) => { return Err($crate::league::refusal!($($refusal)+).into()) };
}

pub(crate) use {diagnostic, refusal, refuse, warning};
