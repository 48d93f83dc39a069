//! A person's contact details are free text. These are the ways to reach them that stand in it.

use linkify::{LinkFinder, LinkKind};

const BETWEEN: &str = "; ";
/// No phone number has fewer.
const PHONE_DIGITS: usize = 7;

pub fn emails(contact: &str) -> impl Iterator<Item = &str> {
    // An address may have a slash or a bar in it by the standard, but people use them to set things apart.
    contact.split(['/', '|']).flat_map(|part| {
        let found = LinkFinder::new().kinds(&[LinkKind::Email]).links(part);
        found.map(|address| address.as_str().trim_start_matches(['\'', '`', '{', '*']))
    })
}

/// Each with the words beside it, as in `home 555 0142`.
pub fn phones(contact: &str) -> impl Iterator<Item = &str> {
    let is_phone = |part: &&str| {
        let runs = part.split(char::is_alphabetic);
        emails(part).next().is_none()
            && runs.into_iter().any(|run| run.chars().filter(char::is_ascii_digit).count() >= PHONE_DIGITS)
    };
    contact.split(['\n', ';', ',']).map(str::trim).filter(is_phone)
}

pub fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    Some(Vec::from_iter(parts).join(BETWEEN)).filter(|all| !all.is_empty())
}

/// A list of phone numbers says nothing of e-mail addresses, and so leaves them, and the other way round.
pub fn updated(old: &str, new: &str) -> Option<String> {
    let (has_email, has_phone) = (emails(new).next().is_some(), phones(new).next().is_some());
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
