//! Every setting that a league has.

use serde_json::json;

use super::kind::SettingKind::{self, *};
use crate::league::{Rules, names};
use crate::scoring::System;

/// The prefix of the key of a class's own setting, as in `handicap.classes.women.basis`.
pub(super) const CLASSES: &str = "handicap.classes";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    /// The dotted path to the setting's field in [`Rules`].
    pub key: &'static str,
    pub explanation: &'static str,
    pub kind: SettingKind,
    /// An example value, for a setting that can be left unset.
    pub example: Option<&'static str>,
    /// Whether a roster class can have its own value for this setting.
    pub by_class: bool,
    /// The setting's label on a form, if it is one of the few that most leagues have to look at.
    pub common_name: Option<&'static str>,
}

const PINS: SettingKind = SettingKind::PINS;
const UNOPPOSED: SettingKind = Choice(&["earns", "wins"]);
const ROUNDING: SettingKind = Choice(&["down", "nearest"]);
const TEAM_PINS: SettingKind = Whole(1, System::HIGHEST * Rules::LARGEST_TEAM as i32);
const TEAM_SIZE: SettingKind = Whole(1, Rules::LARGEST_TEAM as i32);

#[rustfmt::skip]
pub const SETTINGS: &[Setting] = &[
    setting("team_size", TEAM_SIZE,
        "How many bowlers are in a team's lineup.").common("Bowlers in a lineup"),
    setting("games", Whole(1, Rules::MOST_GAMES as i32),
        "How many games each bowler bowls in a night.").common("Games in a night"),
    setting("scoring", Choice(&System::NAMES),
        "How a game is scored. Games of another system than week 1's stay out of the averages and awards.").common("Scoring"),
    setting("certified", YesNo,
        "Whether the season makes book averages and honor scores."),

    setting("average.established_after", Whole(0, 200),
        "How many games a bowler needs before this season's average replaces the entering one."),
    setting("average.floor_below_entering", PINS,
        "The most pins by which the average that applies can drop below the entering average.").optional("10"),
    setting("average.newcomers", Choice(&["running", "first-night"]),
        "Whether a newcomer's average moves every week, or holds at the first night's until established."),
    setting("average.makeups", Choice(&["when-bowled", "scheduled-week"]),
        "Whether a pre-bowl or make-up uses the average of the day it was bowled, or of its league week."),
    setting("average.entering", Choice(&["alone", "blended"]),
        "Whether the entering average applies alone until a bowler is established, or fills in for the games that they lack."),
    setting("average.last_games", Whole(1, 500),
        "How many of a bowler's latest games make the average that applies, in place of the whole season's.").optional("27"),
    setting("average.rounding", ROUNDING,
        "Whether an average drops its fraction, or goes to the nearest pin. A book average always drops it."),

    setting("handicap.basis", Whole(1, System::HIGHEST),
        "The score that one bowler's average is taken from to figure their handicap.").by_class().common("Handicap basis"),
    setting("handicap.percent", Percent,
        "How much of the gap between the average and the basis is given as handicap.").by_class().common("Handicap percentage"),
    setting("handicap.maximum", PINS,
        "The most handicap that a bowler can get in one game.").optional("60").by_class(),
    setting("handicap.negative", YesNo,
        "Whether a bowler who averages more than the basis gives up pins.").by_class(),
    setting("handicap.method", Choice(&["individual", "team-basis", "team-difference"]),
        "Whether a team's handicap adds up its bowlers', or comes from its average, or from the gap to its opponent's."),
    setting("handicap.rounding", ROUNDING,
        "Whether a handicap drops its fraction, or goes to the nearest pin."),
    setting("handicap.team_basis", TEAM_PINS,
        "Under the team-basis method, the team's basis, in place of its bowlers' added up.").optional("850"),
    setting("handicap.team_percent", Percent,
        "Under a team method, the team's percentage, in place of the bowlers'.").optional("95"),
    setting("handicap.team_maximum", TEAM_PINS,
        "The most handicap that a team can get in one game.").optional("200"),
    setting("handicap.game_cap", Whole(1, 2 * System::HIGHEST),
        "The most that a bowler's game can be with handicap.").optional("300"),

    setting("absent.penalty", Penalty,
        "What comes off an absent bowler's average to make their blind score.").common("Off an absent bowler's average"),
    setting("absent.score", PINS,
        "A fixed blind score, in place of the average less the penalty.").optional("140"),
    setting("absent.handicap", YesNo,
        "Whether a blind score gets handicap."),
    setting("absent.arrive_by_frame", Whole(1, 10),
        "The last frame in which a late bowler can start and still count as present."),
    setting("absent.quit_counts_in_average", YesNo,
        "Whether a game that a bowler quit without cause counts in their average."),

    setting("vacancy.score", PINS,
        "What an empty place on a team scores in each game, before handicap.").common("A vacancy's score"),
    setting("vacancy.average", PINS,
        "The average that a vacancy's handicap comes from, in place of its score.").optional("150"),
    setting("vacancy.handicap", YesNo,
        "Whether a vacancy gets handicap."),

    setting("points.game", Points,
        "The points that a team wins for each game.").common("Points for a game"),
    setting("points.series", Points,
        "The points that a team wins for the higher total of the night.").common("Points for the series"),
    setting("points.bowler_game", Points,
        "The points that a bowler wins for beating the opponent at the same lineup position in a game."),
    setting("points.bowler_series", Points,
        "The points that a bowler wins for beating that opponent's total for the night."),
    setting("points.against_absent", Choice(&["earns", "wins", "scores", "earns-or-loses"]),
        "Whether a bowler who faces an absentee or a vacancy must bowl near their own average, simply wins, must beat that score, or loses the point to them by missing that average."),
    setting("points.own_average", Points,
        "The points that a team wins for each game in which its scratch total reaches its lineup's averages."),
    setting("points.by_rank", PointsList,
        "The points for the league's highest series with handicap of the night, for the second highest, and so on.").optional("3, 2, 1"),
    setting("points.opponents", Choice(&["scheduled", "all"]),
        "Whether a team meets the opponent on the schedule, or every other team at once."),
    setting("points.per_pins", Whole(1, 10_000),
        "How many pins with handicap make a point. Those left over go on to the next night.").optional("50"),

    setting("forfeit.legal_lineup", TEAM_SIZE,
        "The fewest bowlers that a team needs present, or it forfeits the game."),
    setting("forfeit.opponent", UNOPPOSED,
        "Whether the opponent of a team that forfeits must bowl near its average for the points, or simply wins them."),
    setting("forfeit.bye", UNOPPOSED,
        "Whether a team with a bye must bowl near its average for the points, or simply wins them."),
    setting("forfeit.within", Margin,
        "How far under average each bowler can be and still earn unopposed points."),
    setting("forfeit.unearned", Choice(&["apart", "lost"]),
        "Whether the unopposed points that a team misses have a column of their own, or are shown as lost."),

    setting("lineup.average_cap", TEAM_PINS,
        "The most that a lineup's averages may add up to. Going over it draws a warning.").optional("800"),

    setting("standings.tie_break", Choice(&["total-pins", "scratch-pins", "head-to-head"]),
        "What orders teams that are level on points. It never settles a title."),

    setting("segments.start_weeks", Weeks,
        "The first week of each half or third, in a season where the points start again.").optional("1, 17").common("Halves or thirds start in weeks"),

    setting("awards.minimum_share", Percent,
        "The share of the league's games that a bowler must have bowled to win an award."),
    setting("awards.one_per_bowler", YesNo,
        "Whether a bowler can win only one of the individual awards."),
    setting("awards.extra_games", YesNo,
        "Whether roll-off and playoff games can win the league's awards."),

    setting("achievements.preset", Choice(&["classic"]),
        "The triplicate, 75 and 100 over average in a game, 140 over in a series, the Dutch 200, the all-spare game and 11 in a row.").optional("classic"),
    setting("achievements.own", Achievements,
        "The league's own achievements, each with any name before a colon, and any limits after commas.")
        .optional("200 pin: game of 200, average up to 160, once a season; 7-10 split converted"),
];

const fn setting(key: &'static str, kind: SettingKind, explanation: &'static str) -> Setting {
    Setting { key, explanation, kind, example: None, by_class: false, common_name: None }
}

impl Setting {
    const fn optional(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }

    const fn common(self, name: &'static str) -> Self {
        Self { common_name: Some(name), ..self }
    }

    const fn by_class(self) -> Self {
        Self { by_class: true, ..self }
    }

    /// Returns the setting's table in a rules file, which is empty for a setting at the top of the file.
    pub fn table(&self) -> &'static str {
        self.key.rsplit_once('.').map_or("", |(table, _)| table)
    }

    /// Returns the setting's key within its table.
    pub fn name(&self) -> &'static str {
        last_part(self.key)
    }

    /// Returns the setting's value as it would be typed. Returns `None` if it is unset, as a scratch league's
    /// handicap settings are.
    pub fn value(&self, rules: &Rules) -> Option<String> {
        self.kind.text_of(self.key.split('.').fold(&rules.in_full(), |table, name| &table[name]))
    }

    /// Returns a roster class's own value for this setting, if it has one.
    pub fn value_for_class(&self, rules: &Rules, class: &str) -> Option<String> {
        self.kind.text_of(&json!(rules.handicap.as_ref()?.classes.get(class)?)[self.name()])
    }
}

fn last_part(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

/// Returns the setting that `key` names, and the class that it is for, if any.
pub(super) fn find(key: &str) -> Result<(&'static Setting, Option<&str>), String> {
    let found = match class_part(key).and_then(|rest| rest.rsplit_once('.')) {
        Some((class, name)) => by_class().find(|setting| setting.name() == name).zip(Some(Some(class))),
        None => SETTINGS.iter().find(|setting| setting.key == key).zip(Some(None)),
    };
    found.ok_or_else(|| unknown(key))
}

/// Returns what follows `handicap.classes.` in a key.
pub(super) fn class_part(key: &str) -> Option<&str> {
    key.strip_prefix(CLASSES)?.strip_prefix('.')
}

pub(super) fn by_class() -> impl Iterator<Item = &'static Setting> {
    SETTINGS.iter().filter(|setting| setting.by_class)
}

pub(super) fn tables() -> impl Iterator<Item = &'static str> {
    let groups = SETTINGS.chunk_by(|a, b| a.table() == b.table());
    groups.filter_map(|group| Some(group.first()?.table())).filter(|table| !table.is_empty())
}

fn unknown(key: &str) -> String {
    if class_part(key).is_some() || key == CLASSES {
        let own: Vec<_> = by_class().map(Setting::name).collect();
        return format!("a class has no such setting: under [{CLASSES}.NAME], give {}", own.join(", "));
    }
    if let Some(first) = SETTINGS.iter().find(|setting| setting.table() == key && !key.is_empty()) {
        return format!("{key} is a table of settings, not one: name one of them, such as {}", first.key);
    }
    let known = || ["league", "season"].into_iter().chain(SETTINGS.iter().map(|setting| setting.key));
    let name = last_part(key);
    match known().find(|known| last_part(known) == name).map(|known| known.split_once('.')) {
        Some(Some((table, _))) => format!("{name} belongs under [{table}]: its full name is {table}.{name}"),
        Some(None) => format!("{name} belongs at the top of a rules file, above the first [table]"),
        None => {
            let likeness = |known: &str| {
                let [whole, last] = [(key, known), (name, last_part(known))].map(|(typed, known)| {
                    strsim::jaro_winkler(&names::key(typed).replace([' ', '-'], "_"), known)
                });
                whole + 2.0 * last
            };
            let is_near =
                |known: &&str| names::is_near(name, last_part(known)) || names::look_alike(key, known);
            let undotted = known().find(|known| known.replace('.', "_") == key);
            match undotted.or(known().filter(is_near).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))) {
                Some(nearest) => format!("there is no such setting (nearest: \"{nearest}\")"),
                None => "there is no such setting".into(),
            }
        }
    }
}
