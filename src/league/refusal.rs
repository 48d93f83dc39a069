//! Why a command was not accepted.

use serde::Serialize;

/// The stable part of a refusal, for programs. Its snake-case name is the API's error code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// A value that can't be right anywhere, such as a total of 301.
    InvalidValue,
    InvalidRules,
    UnreadableFile,
    /// A file that could be read in two ways.
    AmbiguousFile,
    TooLarge,
    IllegalBall,
    UnfinishedGame,
    UnknownLeague,
    UnknownSeason,
    UnknownBowler,
    UnknownTeam,
    UnknownWeek,
    UnknownGame,
    UnknownEntry,
    AmbiguousName,
    AlreadyExists,
    BowlerTwice,
    LineupFull,
    /// It contradicts what is recorded, and was not given as a correction.
    DiffersFromRecord,
    ReasonRequired,
    SeasonClosed,
    /// Something else rests on what it would take away.
    InUse,
    /// The command's id was used before, for another request.
    CommandIdReused,
    NotSignedIn,
    /// The name or the password is wrong, and it doesn't say which.
    WrongPassword,
    TooManyAttempts,
    /// The account lacks the right.
    Forbidden,
    UnknownAccount,
    UnknownToken,
}

/// The message says what is wrong and how to mend it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, utoipa::ToSchema, thiserror::Error)]
#[error("{}{message}", place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Box<Place>>,
}

/// Where in a file. Lines and columns count from 1, as an editor or a spreadsheet shows them.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// The column's header, or the setting's key.
    pub heading: Option<String>,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, message: message.to_string(), place: None }
    }
}

impl Refusal {
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.column.iter().try_for_each(|column| write!(f, ", column {column}"))?;
        self.heading.iter().try_for_each(|heading| write!(f, " ({heading})"))
    }
}

/// Returns early with a refusal: `refuse!(UnknownWeek, "week {week} is not on the schedule")`.
macro_rules! refuse {
    ($code:ident, $($message:tt)+) => {
        return Err($crate::league::Code::$code.because(format!($($message)+)).into())
    };
}
pub(crate) use refuse;
