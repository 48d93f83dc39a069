//! Removes a person from the list of officers, along with the phone number and addresses beside their name.
//!
//! The list is free text, and those details may differ from the ones in the person's record. So everything is
//! removed from their name up to where another officer clearly begins. When unsure it removes too much, because
//! that can be typed again.

use std::ops::Range;

use crate::league::mentions::{Mentions, Sign};

const OFFICES: [&str; 14] = [
    "president",
    "vice",
    "vp",
    "secretary",
    "sec",
    "treasurer",
    "treas",
    "sergeant",
    "chair",
    "chairman",
    "chairperson",
    "director",
    "manager",
    "coach",
];
/// Words that introduce contact details, and so don't begin another officer.
const CONTACT_WORDS: [&str; 20] = [
    "phone",
    "ph",
    "tel",
    "telephone",
    "cell",
    "mobile",
    "home",
    "work",
    "office",
    "fax",
    "email",
    "mail",
    "address",
    "text",
    "call",
    "contact",
    "or",
    "at",
    "po",
    "apt",
];
const BETWEEN_OFFICERS: [char; 4] = ['\n', ';', '|', '·'];

/// A run of characters between spaces and separators.
struct OfficerWord<'a> {
    text: &'a str,
    place: Range<usize>,
    /// The text between this word and the previous one.
    gap: &'a str,
}

/// Returns the list with the person's name replaced by `placeholder`, and with their details removed.
pub fn without(list: &str, person: &Mentions, others: &Mentions, placeholder: &str) -> String {
    let words = words(list);
    let other_names = others.whole_names_in(list);
    let names = person.places(list, Sign::ByName);
    let mut kept = String::new();
    let mut done = 0;
    for name in &names {
        if name.start < done {
            continue;
        }
        let first = words.iter().position(|word| word.place.end > name.start).unwrap_or_default();
        let last = words.iter().rposition(|word| word.place.start < name.end).unwrap_or(first);
        // Someone else's name begins another officer only if it isn't also this person's name.
        let is_another = |word: &OfficerWord<'_>| {
            word.overlaps(&other_names) && !word.overlaps(&names) && !word.text.contains('@')
        };
        let next = next_officer(&words, last + 1, is_another);
        // An e-mail address that contains the person's name is removed whole.
        let start =
            if words[first].text.contains('@') { words[first].place.start.max(done) } else { name.start };
        kept += &lead_in_without_details(&list[done..start]);
        kept += placeholder;
        let offices = words[last + 1..next].iter().take_while(|word| word.is_an_office());
        for word in offices {
            kept += word.gap;
            kept += word.text;
        }
        done = words[next - 1].place.end;
    }
    kept += &list[done..];
    // The person's own number may also be listed under another officer.
    person.replaced(kept.trim_end_matches(is_a_gap), Sign::Likely, placeholder)
}

/// Returns the index of the word at which another officer begins, or the number of words if none does.
fn next_officer(
    words: &[OfficerWord<'_>],
    from: usize,
    is_another: impl Fn(&OfficerWord<'_>) -> bool,
) -> usize {
    let mut is_in_a_street_address = false;
    for (index, word) in words.iter().enumerate().skip(from) {
        let following = words.get(index + 1).filter(|next| !next.gap.contains(BETWEEN_OFFICERS));
        let is_a_label = word.text.ends_with(':') && !word.is_a_detail();
        let is_an_office_with_a_name =
            word.is_an_office() && following.is_some_and(|next| next.gap == " " && next.could_be_a_name());
        let is_a_new_line =
            word.gap.contains(BETWEEN_OFFICERS) && !word.is_a_detail() && !is_in_a_street_address;
        if is_a_label {
            return start_of_label(words, from, index);
        }
        if is_another(word) || is_an_office_with_a_name || is_a_new_line {
            return index;
        }
        // A street address can continue for one more line, because the town may follow "12 Elm St" there.
        if word.gap.contains(BETWEEN_OFFICERS) {
            is_in_a_street_address = false;
        }
        let is_a_house_number = word.text.bytes().all(|byte| byte.is_ascii_digit());
        is_in_a_street_address |=
            is_a_house_number && following.is_some_and(|next| next.gap == " " && next.could_be_a_name());
    }
    words.len()
}

/// Returns the index of a label's first word. A label such as "Prize committee:" has several words, which reach
/// back to a comma or the start of a line.
fn start_of_label(words: &[OfficerWord<'_>], from: usize, last: usize) -> usize {
    for index in (from..=last).rev() {
        if words[index].is_a_detail() {
            break;
        }
        if words[index].gap != " " {
            return index;
        }
    }
    last
}

/// Removes contact details from the text before the name, such as "Secretary (555 0142): ". Only the last
/// phrase of that text is about this person.
fn lead_in_without_details(text: &str) -> String {
    let start = text.rfind(|c| c == ',' || BETWEEN_OFFICERS.contains(&c)).unwrap_or(0);
    let (before, phrase) = text.split_at(start);
    let phrase_words = words(phrase);
    // Details that are followed by a label belong to the previous officer.
    let label = phrase_words.iter().rposition(|word| word.is_an_office()).unwrap_or(0);
    let mut kept = before.to_owned();
    let mut done = 0;
    let has_another_name = phrase_words[label..].iter().filter(|word| word.could_be_a_name()).count() > 1;
    for word in phrase_words[label..].iter().filter(|word| word.has_digits_or_at() && !has_another_name) {
        kept += &phrase[done..word.place.start];
        done = word.place.end + phrase[word.place.end..].len() - phrase[word.place.end..].trim_start().len();
    }
    kept + &phrase[done..]
}

impl OfficerWord<'_> {
    fn overlaps(&self, places: &[Range<usize>]) -> bool {
        places.iter().any(|place| place.start < self.place.end && self.place.start < place.end)
    }

    fn is_an_office(&self) -> bool {
        let mut parts = self.text.split(|c: char| !c.is_alphabetic());
        !self.has_digits_or_at() && parts.any(|part| OFFICES.contains(&part.to_lowercase().as_str()))
    }

    fn has_digits_or_at(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit() || c == '@')
    }

    /// Whether the word is part of a phone number or an address, or introduces one.
    fn is_a_detail(&self) -> bool {
        let letters: String = self.text.chars().filter(|c| c.is_alphabetic()).collect();
        self.has_digits_or_at()
            || letters.chars().count() < 2
            || CONTACT_WORDS.contains(&letters.to_lowercase().as_str())
    }

    fn could_be_a_name(&self) -> bool {
        self.text.starts_with(char::is_uppercase) && !self.is_a_detail()
    }
}

fn is_a_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || BETWEEN_OFFICERS.contains(&c)
}

fn words(text: &str) -> Vec<OfficerWord<'_>> {
    let mut words = Vec::new();
    let mut end = 0;
    while let Some(start) = text[end..].find(|c| !is_a_gap(c)).map(|offset| end + offset) {
        let gap = &text[end..start];
        end = text[start..].find(is_a_gap).map_or(text.len(), |length| start + length);
        words.push(OfficerWord { text: &text[start..end], place: start..end, gap });
    }
    words
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::league::Details;

    fn erased(list: &str) -> String {
        let ann = Details::named("Ann Marsh");
        let bo = Details::named("Bo Ito");
        let person = Mentions::new(&[&ann], &[], [&bo].into_iter());
        without(list, &person, &Mentions::new(&[&bo], &[], [&ann].into_iter()), "#7")
    }

    #[test]
    fn the_details_beside_the_name_go_with_it() {
        for (list, left) in [
            ("Secretary: Ann Marsh, 555 0142, ann.home@example.org", "Secretary: #7"),
            ("Secretary: Ann Marsh (555 0142)", "Secretary: #7"),
            ("Secretary: Ann Marsh, phone: 555 0142, e-mail: a@example.org", "Secretary: #7"),
            ("Ann Marsh, secretary, 12 Elm St, New York, NY 10001", "#7, secretary"),
            ("Secretary: Ann Marsh\n12 Elm St\nSpringfield IL 62704\n555 0142", "Secretary: #7"),
            ("Secretary: Ann Marsh; 555 0142; a@example.org", "Secretary: #7"),
            ("Secretary: ann.marsh@example.org, 555 0142", "Secretary: #7"),
            ("Secretary 555-0142 Ann Marsh", "Secretary #7"),
            ("Call 555 0142 for Ann Marsh", "Call for #7"),
        ] {
            assert_eq!(erased(list), left, "{list}");
        }
    }

    #[test]
    fn other_officers_keep_their_own() {
        for (list, left) in [
            (
                "Secretary: Ann Marsh, 555 0142, President: Pat Lee, 555 0199",
                "Secretary: #7, President: Pat Lee, 555 0199",
            ),
            (
                "President: Pat Lee 555 0199 Secretary: Ann Marsh 555 0142",
                "President: Pat Lee 555 0199 Secretary: #7",
            ),
            (
                "Secretary Ann Marsh 555 0142 Vice President Pat Lee 555 0199",
                "Secretary #7 Vice President Pat Lee 555 0199",
            ),
            ("Ann Marsh 555 0142, Bo Ito 555 0199", "#7, Bo Ito 555 0199"),
            ("Bo Ito 555 0199 Ann Marsh 555 0142", "Bo Ito 555 0199 #7"),
            ("Ann Marsh, 555 0142; Pat Lee, 555 0199", "#7; Pat Lee, 555 0199"),
            ("Ann Marsh\n555 0142\nPat Lee\n555 0199", "#7\nPat Lee\n555 0199"),
            ("Ann Marsh, 12 Elm St, Prize committee: Pat Lee", "#7, Prize committee: Pat Lee"),
            (
                "Secretary: Ann Marsh, 555 0142\nTreasurer: Ann Marsh, 555 0142",
                "Secretary: #7\nTreasurer: #7",
            ),
        ] {
            assert_eq!(erased(list), left, "{list}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_list_keeps_the_name(list in "((Ann Marsh|Marsh|Bo Ito|Secretary:|555|é@)[ ,;·\n(:]{1,2}){0,8}") {
            prop_assert!(!erased(&list).contains("Ann Marsh"));
        }
    }
}
