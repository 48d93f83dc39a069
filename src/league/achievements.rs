//! The achievements for which a league gives pins and patches. Each is written and stored in plain words, such
//! as `200 pin: game of 200, average up to 160, once a season`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    BowlerId, Week, names,
    numbers::{MOST_GAMES_A_NIGHT, serde_as_text},
};
use crate::scoring::{Leave, System};

const CLASSIC: [AchievementKind; 7] = [
    AchievementKind::Triplicate,
    AchievementKind::GameOverAverage(75),
    AchievementKind::GameOverAverage(100),
    AchievementKind::SeriesOverAverage(140),
    AchievementKind::Dutch200,
    AchievementKind::AllSpareGame,
    AchievementKind::StrikesInARow(11),
];
const MOST_STRIKES: i32 = 12;
const BEST_SERIES: i32 = System::HIGHEST * MOST_GAMES_A_NIGHT as i32;
/// Words that the parser ignores, because they don't help to identify an achievement or a limit.
const FILLERS: [&str; 8] = ["a", "the", "of", "in", "to", "pins", "converted", "per"];

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AchievementRules {
    pub preset: Option<AchievementPreset>,
    pub own: Vec<Achievement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AchievementPreset {
    Classic,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Achievement {
    name: Option<String>,
    pub kind: AchievementKind,
    pub average_up_to: Option<i32>,
    /// The class that the achievement is limited to, in lower case as on a roster.
    pub class: Option<String>,
    /// The number of games that the bowler must have bowled before that night.
    pub after_games: Option<i32>,
    pub once_a_season: bool,
}

serde_as_text!(Achievement);

/// What a bowler must do to earn an achievement. Each number is a minimum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AchievementKind {
    Game(i32),
    Series(i32),
    GameOverAverage(i32),
    SeriesOverAverage(i32),
    /// Three consecutive games with the same score.
    Triplicate,
    CleanGame,
    AllSpareGame,
    /// A game of alternating strikes and spares.
    Dutch200,
    StrikesInARow(i32),
    Split(Leave),
}

/// Identifies the occasion on which an achievement was earned, so that a pin or a patch can be recorded for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AchievementOccasion {
    pub bowler: BowlerId,
    pub week: Week,
    /// The game number, or `None` for an achievement that covers the whole night.
    pub game: Option<u8>,
    /// The achievement's title.
    pub achievement: String,
}

impl AchievementRules {
    pub fn is_empty(&self) -> bool {
        self.preset.is_none() && self.own.is_empty()
    }

    /// Returns the preset's achievements and then the league's own. A league's own achievement replaces a
    /// preset one with the same title.
    pub fn table(&self) -> Vec<Achievement> {
        let of_preset =
            self.preset.iter().flat_map(|AchievementPreset::Classic| CLASSIC).map(Achievement::of);
        let is_replaced = |it: &Achievement| self.own.iter().any(|own| own.is_called(&it.title()));
        of_preset.filter(|it| !is_replaced(it)).chain(self.own.iter().cloned()).collect()
    }
}

impl Achievement {
    fn of(kind: AchievementKind) -> Self {
        Self { name: None, kind, average_up_to: None, class: None, after_games: None, once_a_season: false }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns the achievement's name, or else its description. Titles are stored with the awards that were
    /// handed over, so their wording must never change.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.kind.to_string())
    }

    pub fn is_called(&self, title: &str) -> bool {
        names::key(&self.title()) == names::key(title)
    }

    fn limit(&mut self, text: &str) -> Result<(), String> {
        if let Some(class) = names::key(text).strip_prefix("class ") {
            self.class = Some(names::tidy(class).map_err(|refusal| refusal.to_string())?);
            return Ok(());
        }
        match gist(text) {
            (words, Some(number)) if words == "average up" => {
                self.average_up_to = Some(within(&number, System::HIGHEST)?)
            }
            (words, Some(number)) if words == "after games" => self.after_games = Some(within(&number, 999)?),
            (words, None) if words == "once season" => self.once_a_season = true,
            _ => {
                return Err(format!(
                    "\"{}\" is not a limit: write average up to 160, class women, after 12 games, or once a season",
                    text.trim()
                ));
            }
        }
        Ok(())
    }
}

impl AchievementKind {
    pub fn needs_balls(self) -> bool {
        matches!(
            self,
            Self::CleanGame | Self::AllSpareGame | Self::Dutch200 | Self::StrikesInARow(_) | Self::Split(_)
        )
    }
}

/// Reduces text to its significant words, in alphabetical order, and its number. This makes `200 game` equal to
/// `a game of 200`.
fn gist(text: &str) -> (String, Option<String>) {
    let text = names::key(text);
    let (numbers, words): (Vec<_>, Vec<_>) =
        text.split(' ').partition(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let mut words: Vec<_> =
        words.into_iter().flat_map(|word| word.split('-')).filter(|word| !FILLERS.contains(word)).collect();
    words.sort_unstable();
    (words.join(" "), (!numbers.is_empty()).then(|| numbers.join(" ")))
}

fn within(number: &str, most: i32) -> Result<i32, String> {
    let read = number.parse().ok().filter(|number| (1..=most).contains(number));
    read.ok_or_else(|| format!("{number} is not possible there: give 1 to {most}"))
}

impl FromStr for AchievementKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (words, number) = gist(text);
        Ok(match (words.as_str(), number.as_deref()) {
            ("game", Some(pins)) => Self::Game(within(pins, System::HIGHEST)?),
            ("series", Some(pins)) => Self::Series(within(pins, BEST_SERIES)?),
            ("average game over" | "game over", Some(pins)) => {
                Self::GameOverAverage(within(pins, System::HIGHEST)?)
            }
            ("average over series" | "over series", Some(pins)) => {
                Self::SeriesOverAverage(within(pins, BEST_SERIES)?)
            }
            ("triplicate", None) => Self::Triplicate,
            ("clean game", None) => Self::CleanGame,
            ("all game spare" | "all spare", None) => Self::AllSpareGame,
            ("dutch" | "dutch game", Some("200")) => Self::Dutch200,
            ("row strikes" | "row", Some(strikes)) => Self::StrikesInARow(within(strikes, MOST_STRIKES)?),
            ("split", Some(pins)) => match pins.parse::<Leave>().map_err(|error| error.to_string())? {
                leave if leave.is_split() => Self::Split(leave),
                leave => return Err(format!("{leave} is not a split: check its pins")),
            },
            _ => {
                return Err(format!(
                    "\"{}\" is not something to achieve: write game of 200, series of 600, game of 75 over average, \
                     series of 140 over average, triplicate, clean game, all-spare game, Dutch 200, \
                     11 strikes in a row, or 7-10 split converted",
                    text.trim()
                ));
            }
        })
    }
}

impl fmt::Display for AchievementKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(pins) => write!(f, "game of {pins}"),
            Self::Series(pins) => write!(f, "series of {pins}"),
            Self::GameOverAverage(pins) => write!(f, "game of {pins} over average"),
            Self::SeriesOverAverage(pins) => write!(f, "series of {pins} over average"),
            Self::Triplicate => f.write_str("triplicate"),
            Self::CleanGame => f.write_str("clean game"),
            Self::AllSpareGame => f.write_str("all-spare game"),
            Self::Dutch200 => f.write_str("Dutch 200"),
            Self::StrikesInARow(strikes) => write!(f, "{strikes} strikes in a row"),
            Self::Split(leave) => write!(f, "{leave} split converted"),
        }
    }
}

impl FromStr for Achievement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, rest) = text.split_once(':').map_or((None, text), |(name, rest)| (Some(name), rest));
        let name = name.map(names::tidy).transpose().map_err(|refusal| refusal.to_string())?;
        let mut parts = rest.split(',');
        let mut achievement = Self { name, ..Self::of(parts.next().unwrap_or_default().parse()?) };
        parts.filter(|part| !part.trim().is_empty()).try_for_each(|limit| achievement.limit(limit))?;
        Ok(achievement)
    }
}

impl fmt::Display for Achievement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let parts = [
            Some(self.kind.to_string()),
            self.average_up_to.map(|average| format!("average up to {average}")),
            self.class.as_ref().map(|class| format!("class {class}")),
            self.after_games.map(|games| format!("after {games} games")),
            self.once_a_season.then(|| "once a season".into()),
        ];
        write!(f, "{name}{}", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_achievement_is_read_as_people_put_it_and_written_one_way() {
        for (typed, written) in [
            ("200 Game", "game of 200"),
            ("Big Night:a 600 series,Class Women,", "Big Night: series of 600, class women"),
            ("75 pins over average in a game", "game of 75 over average"),
            ("140 over in a series, after 12 games", "series of 140 over average, after 12 games"),
            ("dutch 200, once per season, average up to 160", "Dutch 200, average up to 160, once a season"),
            ("all spare game", "all-spare game"),
            ("11 in a row", "11 strikes in a row"),
            ("the 10-7 split", "7-10 split converted"),
        ] {
            let read: Achievement = typed.parse().unwrap();
            assert_eq!((read.to_string().as_str(), written.parse()), (written, Ok(read)));
        }
    }

    #[test]
    fn a_slip_is_refused_with_what_to_write() {
        for (typed, why) in [
            ("game of 2000", "give 1 to 450"),
            ("75 over average", "write game of 200"),
            ("game of 200 under 160", "write game of 200"),
            ("game of 200, women", "class women"),
            ("1-7 split", "not a split"),
            (": triplicate", "a name is missing"),
        ] {
            assert!(typed.parse::<Achievement>().unwrap_err().contains(why), "{typed}");
        }
    }

    #[test]
    fn the_leagues_own_replaces_the_presets_of_that_title() {
        let own = vec!["triplicate, once a season".parse().unwrap()];
        let table = AchievementRules { preset: Some(AchievementPreset::Classic), own }.table();
        let triplicates =
            table.iter().filter(|it| it.kind == AchievementKind::Triplicate).map(|it| it.once_a_season);
        assert_eq!((table.len(), Vec::from_iter(triplicates)), (CLASSIC.len(), vec![true]));
    }
}
