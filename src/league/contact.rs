//! Finds the e-mail addresses and phone numbers in a person's contact details, which are free text.

use linkify::{LinkFinder, LinkKind};

const BETWEEN: &str = "; ";
/// The fewest digits that a phone number can have.
const PHONE_DIGITS: usize = 7;

pub fn emails(contact: &str) -> impl Iterator<Item = &str> {
    // The standard allows a slash or a bar in an address, but people use them as separators.
    contact.split(['/', '|']).flat_map(|part| {
        let found = LinkFinder::new().kinds(&[LinkKind::Email]).links(part);
        found.map(|address| address.as_str().trim_start_matches(['\'', '`', '{', '*']))
    })
}

/// Returns each phone number together with the words beside it, as in `home 555 0142`.
pub fn phones(contact: &str) -> impl Iterator<Item = &str> {
    let is_phone = |part: &&str| {
        let runs = part.split(char::is_alphabetic);
        emails(part).next().is_none()
            && runs.into_iter().any(|run| run.chars().filter(char::is_ascii_digit).count() >= PHONE_DIGITS)
    };
    contact.split(['\n', ';', ',']).map(str::trim).filter(is_phone)
}

pub fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let all = Vec::from_iter(parts).join(BETWEEN);
    if all.is_empty() { None } else { Some(all) }
}

/// Returns the contact details after an update. An update with only phone numbers keeps the old e-mail
/// addresses, and one with only e-mail addresses keeps the old phone numbers.
pub fn updated(old: &str, new: &str) -> Option<String> {
    let has_email = emails(new).next().is_some();
    let has_phone = phones(new).next().is_some();
    if has_email == has_phone || old == new {
        return Some(new.to_owned());
    }
    if has_email { joined([new].into_iter().chain(phones(old))) } else { joined(emails(old).chain([new])) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_and_numbers_are_told_apart() {
        let contact = "zoe5550142@example.org; home (555) 0142, 12 Elm St 90210";
        assert_eq!(Vec::from_iter(emails(contact)), ["zoe5550142@example.org"]);
        assert_eq!(Vec::from_iter(phones(contact)), ["home (555) 0142"]);
    }

    #[test]
    fn only_the_address_is_taken_from_the_words_around_it() {
        for (contact, found) in [
            ("email:al@example.org / IG @albowls", vec!["al@example.org"]),
            ("Write to bea@example.org.", vec!["bea@example.org"]),
            ("mailto:d.o'neil+pins@mail.example.org?", vec!["d.o'neil+pins@mail.example.org"]),
            ("555-0142/'cy@example.org'|\"Di\" <di@example.org>", vec!["cy@example.org", "di@example.org"]),
            ("home @ 6, ed@work, @ed.bowls", vec![]),
        ] {
            assert_eq!(Vec::from_iter(emails(contact)), found, "{contact}");
        }
    }

    #[test]
    fn one_kind_never_replaces_the_other() {
        let old = "zoe@example.org; 555 0142";
        for (new, kept) in [
            ("555 0199", "zoe@example.org; 555 0199"),
            ("z@example.org", "z@example.org; 555 0142"),
            ("z@example.org; 555 0199", "z@example.org; 555 0199"),
            ("555 0142", old),
        ] {
            assert_eq!(updated(old, new).unwrap(), kept);
        }
    }
}
