//! A league's region, which decides how its dates, times and amounts are written for people.
//!
//! The conventions come from the GNU C Library's locales. The names of months and days are always English, like
//! the rest of the program. CSV, JSON and stored data never depend on the region.

use std::{fmt, str::FromStr};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use pure_rust_locales::{Locale, locale_match};
use serde::{Deserialize, Serialize};

use super::{Input, Refusal, money::Money, names, refusal};

/// The regions that a league can choose. The library has no list of its own. A region that was once offered
/// stays here for good, because a league may have stored it.
#[rustfmt::skip]
const LOCALES: [Locale; 54] = {
    use Locale::*;
    [
        en_US, en_CA, fr_CA, en_GB, en_AU, en_NZ, en_IE, en_ZA, en_IN, en_SG, en_HK, en_PH, en_IL, ms_MY, id_ID,
        th_TH, ja_JP, ko_KR, zh_CN, zh_TW, de_DE, de_AT, de_CH, fr_FR, nl_BE, nl_NL, it_IT, es_ES, pt_PT, sv_SE,
        nb_NO, da_DK, fi_FI, is_IS, et_EE, lv_LV, lt_LT, pl_PL, cs_CZ, sk_SK, hu_HU, sl_SI, ro_RO, el_GR, uk_UA,
        tr_TR, es_MX, es_GT, es_CR, es_DO, es_CO, es_CL, es_AR, pt_BR,
    ]
};

/// The countries among those that print on Letter paper. The library leaves out paper sizes.
const LETTER_COUNTRIES: [&str; 9] = ["US", "CA", "MX", "GT", "CR", "DO", "CO", "CL", "PH"];

const NO_BREAK_SPACE: &str = "\u{a0}";

/// A league's region. The default is for a league that has chosen none. It guesses nothing: a date is written
/// with its year first, and an amount has no currency sign.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Option<String>", try_from = "Option<String>")]
pub struct Region(Option<Locale>);

/// The part that comes first when a date is written in figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateStart {
    Day,
    Month,
    Year,
}

impl Region {
    pub const UNITED_STATES: Self = Self(Some(Locale::en_US));

    pub fn all() -> impl Iterator<Item = Self> {
        LOCALES.into_iter().map(|locale| Self(Some(locale)))
    }

    pub fn is_chosen(self) -> bool {
        self.0.is_some()
    }

    /// Returns the stored name, which is a language tag such as `en-US`, as a browser gives it.
    pub fn tag(self) -> Option<String> {
        self.0.map(|locale| locale.to_string().replace('_', "-"))
    }

    /// Writes a date for a table or a sentence: `Dec 30, 2026` or `30 Dec 2026`.
    pub fn date(self, date: NaiveDate) -> String {
        if self.is_chosen() { self.in_order(date, "%b %-d, %Y", "%-d %b %Y") } else { date.to_string() }
    }

    /// Writes a date in full: `Wednesday, December 30, 2026`.
    pub fn long_date(self, date: NaiveDate) -> String {
        self.in_order(date, "%A, %B %-d, %Y", "%A %-d %B %Y")
    }

    /// Writes a day whose year is obvious: `Dec 30` or `30 Dec`.
    pub fn day(self, date: NaiveDate) -> String {
        self.in_order(date, "%b %-d", "%-d %b")
    }

    /// Writes a day with its weekday: `Wed, Dec 30` or `Wed 30 Dec`.
    pub fn weekday(self, date: NaiveDate) -> String {
        self.in_order(date, "%a, %b %-d", "%a %-d %b")
    }

    /// Writes a day with its weekday in full: `Wednesday, December 30`.
    pub fn long_weekday(self, date: NaiveDate) -> String {
        self.in_order(date, "%A, %B %-d", "%A %-d %B")
    }

    /// Writes a time of day: `6:30 PM` or `18:30`.
    pub fn time(self, time: NaiveTime) -> String {
        let has_twelve_hours = locale_match!(self.locale() => LC_TIME::T_FMT).contains("%I");
        time.format(if has_twelve_hours { "%-I:%M %p" } else { "%H:%M" }).to_string()
    }

    /// Writes a date and a time: `Dec 30, 2026 6:30 PM`.
    pub fn date_and_time(self, time: NaiveDateTime) -> String {
        format!("{} {}", self.date(time.date()), self.time(time.time()))
    }

    /// Writes an amount: `$1,250.00` or `1.250,00 €`.
    pub fn money(self, amount: Money) -> String {
        let Some(locale) = self.0 else { return amount.to_string() };
        let cents = amount.abs().cents();
        let mut figures = in_thousands(cents / 100, locale_match!(locale => LC_MONETARY::MON_THOUSANDS_SEP));
        if self.has_cents() || cents % 100 != 0 {
            figures += locale_match!(locale => LC_MONETARY::MON_DECIMAL_POINT);
            figures += &format!("{:02}", cents % 100);
        }
        let minus = if amount < Money::ZERO { "-" } else { "" };
        let sign = self.currency_sign();
        let is_spaced = locale_match!(locale => LC_MONETARY::P_SEP_BY_SPACE) != 0;
        let space = if is_spaced { NO_BREAK_SPACE } else { "" };
        if self.is_sign_first() {
            format!("{minus}{sign}{space}{figures}")
        } else {
            format!("{minus}{figures}{space}{sign}")
        }
    }

    /// Returns the currency sign, which is empty if no region is chosen.
    pub fn currency_sign(self) -> &'static str {
        match locale_match!(self.locale() => LC_MONETARY::CURRENCY_SYMBOL) {
            // The wide form is meant to stand among Chinese characters, and most fonts lack it.
            "￥" => "¥",
            sign => sign,
        }
    }

    pub fn is_sign_first(self) -> bool {
        locale_match!(self.locale() => LC_MONETARY::P_CS_PRECEDES) != 0
    }

    fn has_cents(self) -> bool {
        locale_match!(self.locale() => LC_MONETARY::FRAC_DIGITS) != 0
    }

    pub fn decimal_point(self) -> &'static str {
        locale_match!(self.locale() => LC_NUMERIC::DECIMAL_POINT)
    }

    /// Returns whether the league prints on A4 paper, and not on Letter.
    pub fn prints_on_a4(self) -> bool {
        self.is_chosen() && !LETTER_COUNTRIES.contains(&self.country_code().as_str())
    }

    pub fn date_start(self) -> DateStart {
        let Some(locale) = self.0 else { return DateStart::Year };
        let pattern = locale_match!(locale => LC_TIME::D_FMT);
        let mut fields = pattern.split('%').skip(1).map(|field| field.trim_start_matches('-').chars().next());
        let first = fields.find_map(|letter| match letter? {
            'd' | 'e' => Some(DateStart::Day),
            'm' | 'b' | 'B' => Some(DateStart::Month),
            'y' | 'Y' => Some(DateStart::Year),
            _ => None,
        });
        first.unwrap_or(DateStart::Year)
    }

    fn in_order(self, date: NaiveDate, month_first: &str, day_first: &str) -> String {
        date.format(if self.date_start() == DateStart::Day { day_first } else { month_first }).to_string()
    }

    fn locale(self) -> Locale {
        self.0.unwrap_or(Locale::POSIX)
    }

    fn country_code(self) -> String {
        self.locale().to_string().split_once('_').map(|(_, country)| country.to_owned()).unwrap_or_default()
    }
}

fn in_thousands(number: i64, separator: &str) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{}{separator}{:03}", in_thousands(number / 1000, separator), number % 1000)
}

/// Writes the region's name, such as `United States`.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            None => "none",
            Some(Locale::fr_CA) => "Canada (French)",
            Some(Locale::en_HK) => "Hong Kong",
            Some(locale) => locale_match!(locale => LC_IDENTIFICATION::TERRITORY).unwrap_or_default(),
        })
    }
}

/// Finds a region by its name, its country's two letters or its language tag: `Canada`, `CA` or `en-CA`.
impl FromStr for Region {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let wanted = match text.trim().to_uppercase().replace('_', "-").replace('.', "").as_str() {
            "USA" => "US".to_owned(),
            "UK" => "GB".to_owned(),
            other => other.to_owned(),
        };
        let is_wanted = |region: &Self| {
            let ways = [region.to_string(), region.country_code(), region.tag().unwrap_or_default()];
            ways.iter().any(|way| way.to_uppercase() == wanted)
        };
        Self::all().find(is_wanted).ok_or_else(|| {
            let all: Vec<_> = Self::all().map(|region| region.to_string()).collect();
            let hint = names::hint(text, all.iter().map(String::as_str));
            let advice = "give a country's name or its two letters, such as Canada or US";
            refusal!(InvalidValue, "pinfall has no region named \"{text}\"{hint}", advice)
                .about(Input::Region)
        })
    }
}

impl From<Region> for Option<String> {
    fn from(region: Region) -> Self {
        region.tag()
    }
}

impl TryFrom<Option<String>> for Region {
    type Error = Refusal;

    fn try_from(tag: Option<String>) -> Result<Self, Refusal> {
        tag.map_or(Ok(Self::default()), |tag| tag.parse())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_region_writes_in_its_own_way() {
        let evening = "2026-12-30T18:30:00".parse().unwrap();
        let written = |region: Region| {
            let money = region.money(Money::whole(1250)).replace(NO_BREAK_SPACE, " ");
            let paper = if region.prints_on_a4() { "A4" } else { "Letter" };
            format!("{} | {money} | {paper}", region.date_and_time(evening))
        };
        for (name, expected) in [
            ("usa", "Dec 30, 2026 6:30 PM | $1,250.00 | Letter"),
            ("Canada", "Dec 30, 2026 6:30 PM | $1,250.00 | Letter"),
            ("UK", "30 Dec 2026 18:30 | £1,250.00 | A4"),
            ("de_DE", "30 Dec 2026 18:30 | 1.250,00 € | A4"),
            ("JP", "Dec 30, 2026 18:30 | ¥1,250 | A4"),
        ] {
            assert_eq!(written(name.parse().unwrap()), expected);
        }
        assert_eq!(written(Region::default()), "2026-12-30 18:30 | 1250.00 | Letter");
        assert_eq!(Region::UNITED_STATES.money(-Money::whole(1_000_040)), "-$1,000,040.00");
    }

    #[test]
    fn every_region_is_found_again_and_reads_the_amounts_that_it_writes() {
        for region in Region::all() {
            assert_eq!(region.to_string().parse(), Ok(region));
            assert_eq!(Region::try_from(region.tag()), Ok(region));
            for amount in [Money::CENT, Money::whole(40), Money::whole(1_234_567) + Money::CENT] {
                assert_eq!(Money::read(&region.money(amount)), Ok(amount), "{region}");
            }
        }
    }

    #[test]
    fn a_misspelled_region_is_refused_with_the_nearest_name() {
        let refusal = "Canida".parse::<Region>().unwrap_err().to_string();
        assert!(refusal.contains("Canada"), "{refusal}");
        assert!("".parse::<Region>().is_err());
    }
}
