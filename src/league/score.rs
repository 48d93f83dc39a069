//! The score of one game, as it appears in one cell of a recap sheet.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BowlerId, Refusal, numbers::serde_as_text, refuse};
use crate::scoring::{self, FRAMES, System};

serde_as_text!(System);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Score {
    /// A game that is recorded ball by ball. It may be in progress. The box keeps every other score small.
    Balls(#[serde(with = "marks")] Box<scoring::Game>),
    /// A game that is recorded only by its total.
    Bowled(i32),
    Absent,
    /// An absence that the league excused.
    Excused,
    Vacant,
    /// A partial game whose score is used as given.
    Partial(i32),
    /// A partial game whose score is calculated from the `pins` scored in the `frames` that were bowled.
    Frames {
        pins: i32,
        frames: u8,
        cause: Cause,
    },
    /// A game that `substitute` took over after `frames` frames, and brought to `pins`.
    Shared {
        pins: i32,
        frames: u8,
        substitute: BowlerId,
    },
    Pacer(i32),
    /// A roll-off or playoff game.
    Extra(i32),
}

/// Why a bowler missed frames.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Late,
    Injured,
    /// Without cause.
    Quit,
}

impl Score {
    /// Whether the game takes a position in the team's lineup.
    pub fn is_in_lineup(&self) -> bool {
        !matches!(self, Self::Pacer(_) | Self::Extra(_))
    }

    pub fn is_an_absence(&self) -> bool {
        matches!(self, Self::Absent | Self::Excused)
    }

    /// Whether the game stands for a position that nobody bowled in.
    pub fn is_an_empty_place(&self) -> bool {
        self.is_an_absence() || *self == Self::Vacant
    }

    pub fn is_in_progress(&self) -> bool {
        matches!(self, Self::Balls(game) if !game.is_complete())
    }

    /// Returns the total of a complete game that was bowled for the team, or `None` for any other score.
    pub fn bowled(&self) -> Option<i32> {
        match self {
            Self::Balls(game) => game.total().map(i32::from),
            Self::Bowled(pins) => Some(*pins),
            _ => None,
        }
    }

    /// Returns the total of a complete game that one person bowled, whether or not it was for the team.
    pub fn own_pins(&self) -> Option<i32> {
        match *self {
            Self::Pacer(pins) | Self::Extra(pins) => Some(pins),
            _ => self.bowled(),
        }
    }

    pub fn check(&self, system: System) -> Result<(), Refusal> {
        let (pins, most) = match *self {
            Self::Balls(ref card) if card.system() != system => {
                refuse!(
                    InvalidValue,
                    format!(
                        "its balls were scored as {}, not {}",
                        card.system().in_words(),
                        system.in_words()
                    )
                )
            }
            Self::Balls(_) | Self::Absent | Self::Excused | Self::Vacant => return Ok(()),
            Self::Frames { frames: frames @ (0 | FRAMES..), .. }
            | Self::Shared { frames: frames @ (0 | FRAMES..), .. } => {
                refuse!(InvalidValue, "a partial game has 1 to 9 frames, not {frames}")
            }
            Self::Frames { pins, frames, .. } => (pins, system.most_in(frames)),
            Self::Bowled(pins) | Self::Partial(pins) | Self::Pacer(pins) | Self::Extra(pins) => {
                (pins, system.perfect())
            }
            Self::Shared { pins, .. } => (pins, system.perfect()),
        };
        if !(0..=most).contains(&pins) {
            refuse!(InvalidValue, "{pins} is not a possible score", "give 0 to {most}");
        }
        Ok(())
    }
}

/// Writes the score as a sheet would show it.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Balls(game) => match game.total() {
                Some(total) => write!(f, "{total} ({game})"),
                None => write!(f, "{game} (in progress)"),
            },
            Self::Bowled(pins) => write!(f, "{pins}"),
            Self::Absent => f.write_str("a"),
            Self::Excused => f.write_str("e"),
            Self::Vacant => f.write_str("v"),
            Self::Partial(pins) => write!(f, "i{pins}"),
            Self::Frames { pins, frames, .. } => write!(f, "{pins} in {frames} frames"),
            Self::Shared { pins, frames, .. } => write!(f, "{pins}, with a substitute after frame {frames}"),
            Self::Pacer(pins) => write!(f, "p{pins}"),
            Self::Extra(pins) => write!(f, "x{pins}"),
        }
    }
}

/// Serializes a game as its marks, such as `X 7/` or `five-pin: X H,/`.
mod marks {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::scoring::{Game, System};

    pub fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
        match game.system() {
            System::TenPin => serializer.collect_str(game),
            system => serializer.collect_str(&format_args!("{system}: {game}")),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<Game>, D::Error> {
        let text = String::deserialize(deserializer)?;
        match text.split_once(':') {
            Some((system, marks)) => Game::read(system.parse().map_err(D::Error::custom)?, marks),
            None => text.parse(),
        }
        .map(Box::new)
        .map_err(D::Error::custom)
    }
}
