//! Reads the time of day at which a league starts to bowl.

use chrono::NaiveTime;

use super::{Refusal, refuse};

/// Reads a time such as `6:30 PM`, `7pm` or `18:30`. `6:30` alone is refused, since leagues bowl both in the
/// morning and in the evening.
pub fn read_start_time(text: &str) -> Result<NaiveTime, Refusal> {
    let plain = text.to_lowercase().replace("a.m.", "am").replace("p.m.", "pm").replace('.', ":");
    let plain: String = plain.split_whitespace().collect();
    let (clock, half) = plain.split_at(plain.find(char::is_alphabetic).unwrap_or(plain.len()));
    let (hour, minute) = clock.split_once(':').unwrap_or((clock, "00"));
    let format = if half.is_empty() { "%H:%M" } else { "%I:%M%p" };
    let time = match NaiveTime::parse_from_str(&format!("{hour}:{minute}{half}"), format) {
        Ok(time) if minute.len() == 2 => time,
        _ => refuse!(InvalidValue, "\"{text}\" is not a time of day", "write it like 6:30 PM or 18:30"),
    };
    if half.is_empty() && hour.len() == 1 {
        refuse!(InvalidValue, "\"{text}\" could be in the morning or the evening", "add AM or PM");
    }
    Ok(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_on_either_clock_and_an_unclear_one_is_refused() {
        let read = |text| read_start_time(text).ok().map(|time| time.format("%H:%M").to_string());
        for text in ["6:30 PM", "6:30pm", " 6.30 p.m. ", "18:30", "18.30"] {
            assert_eq!(read(text).as_deref(), Some("18:30"), "{text}");
        }
        assert_eq!(read("9 am").as_deref(), Some("09:00"));
        assert_eq!(read("12:15 pm").as_deref(), Some("12:15"));
        for text in ["6:30", "7", "25:00", "18:30 pm", "6:3 pm", "noon", "晚上"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
