//! What a column's heading means. A heading takes up to two rows, as with "Points" above "Won".

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrintedColumn {
    Name,
    Number,
    Lanes,
    Won,
    Lost,
    Unearned,
    SeasonWon,
    SeasonLost,
    WonThatWeek,
    Pins,
    PinsWithHandicap,
    Games,
    Average,
    /// The average with its decimals, or the bowler's own while a book average applies.
    TrueAverage,
    BookAverage,
    Handicap,
    HighGame,
    HighSeries,
    HighHandicapGame,
    HighHandicapSeries,
    Game(u8),
    HandicapGame(u8),
    Series,
    HandicapSeries,
    /// A column that pinfall has no use for. It still takes its own figures, so that no other column does.
    Other,
}

impl PrintedColumn {
    /// `upper` and `lower` are the heading's two rows, in lower case.
    pub fn of(upper: &str, lower: &str) -> Self {
        let above = |words: &[&str]| words.iter().any(|word| upper.contains(word));
        let has_handicap = above(&["hdcp", "hcp", "handicap"]);
        let is_high = above(&["hi", "scratch"]);
        let is_of_season = above(&["year", "y-t-d", "ytd", "season"]);
        let is_of_week = above(&["last", "wk", "week"]);
        let is_not_points = above(&["%", "percent", "pct", "game", "gms", "series"]);
        if let Some(game) = game_number(lower) {
            return if has_handicap { Self::HandicapGame(game) } else { Self::Game(game) };
        }
        match lower {
            "name" | "team name" => Self::Name,
            "#" | "no" | "no." => Self::Number,
            "lanes" => Self::Lanes,
            "won" | "lost" if is_not_points => Self::Other,
            "won" | "points" | "pts" if is_of_week => Self::WonThatWeek,
            "lost" if is_of_week => Self::Other,
            "points" | "pts" if above(&["unearned"]) => Self::Unearned,
            "unearned" => Self::Unearned,
            "won" | "points" | "pts" if is_of_season => Self::SeasonWon,
            "lost" if is_of_season => Self::SeasonLost,
            "won" => Self::Won,
            "points" | "pts" if upper.is_empty() || upper == "total" => Self::Won,
            "lost" => Self::Lost,
            "hdcp" | "hcp" | "handicap" if above(&["pins", "total"]) => Self::PinsWithHandicap,
            "hdcp" | "hcp" | "handicap" => Self::Handicap,
            "pins" if has_handicap => Self::PinsWithHandicap,
            "pins" if !is_of_week && !above(&["over"]) => Self::Pins,
            "gms" | "games" if upper.is_empty() || upper == "total" => Self::Games,
            "avg" | "ave" | "average" if above(&["book", "enter", "ent."]) => Self::BookAverage,
            "avg" | "ave" | "average" if above(&["true", "real"]) => Self::TrueAverage,
            "avg" | "ave" | "average" if upper.is_empty() || above(&["team", "current"]) => Self::Average,
            "game" | "gm" | "10" if has_handicap => Self::HighHandicapGame,
            "game" | "gm" | "10" if is_high => Self::HighGame,
            "sers" | "series" | "ser" | "20" | "30" | "40" if has_handicap => Self::HighHandicapSeries,
            "sers" | "series" | "ser" | "20" | "30" | "40" if is_high => Self::HighSeries,
            "total" if has_handicap => Self::HandicapSeries,
            "total" => Self::Series,
            _ => Self::Other,
        }
    }
}

/// Whether two neighboring words of a heading's lower row, in lower case, are one column's heading.
pub fn are_one_heading(first: &str, second: &str) -> bool {
    matches!(
        (first, second),
        ("team" | "bowler" | "bowler's", "name") | ("id", "#") | ("%", _) | (_, "+1" | "-1")
    )
}

/// Reads the number in a heading such as `-2-`.
fn game_number(heading: &str) -> Option<u8> {
    heading.strip_prefix('-')?.strip_suffix('-')?.parse().ok().filter(|&game| game > 0)
}
