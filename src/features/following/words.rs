//! How lanes and places are written for bowlers.

/// Returns `Lane` for one lane, and `Lanes` for a pair.
pub fn lanes_noun(lanes: &str) -> &'static str {
    if lanes.parse::<u16>().is_ok() { "Lane" } else { "Lanes" }
}

/// Writes `7-8` as `7–8`.
pub fn lane_numbers(lanes: &str) -> String {
    lanes.replace('-', "–")
}

/// Returns the letters that make 1 into 1st, 2 into 2nd, and so on.
pub fn ordinal_suffix(number: u16) -> &'static str {
    match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

/// Returns `A 493 series`, or `An 812 series`.
pub fn a_series_of(pins: i32) -> String {
    let begins_with_a_vowel = matches!(pins, 8 | 11 | 18 | 80..=89 | 800..=899);
    format!("{} {pins} series", if begins_with_a_vowel { "An" } else { "A" })
}
