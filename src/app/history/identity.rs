//! Who is the same person in several leagues: by member number, else by name.

use uuid::Uuid;

use crate::{
    app::Audience,
    league::{Input, League, Person, Refusal, names, refusal, refuse},
};

/// One league's people.
pub struct Directory {
    pub id: Uuid,
    pub league: League,
    /// Whether the typed name is looked up here. A person is only followed into the others.
    pub is_searched: bool,
}

#[derive(Clone, Copy)]
struct Found<'a> {
    directory: &'a Directory,
    person: &'a Person,
}

/// One person's record in each league, by the league's id.
type Records<'a> = Vec<(Uuid, &'a Person)>;

/// The name of the person that `text` means, and their record in each league that has one.
pub fn follow<'a>(
    text: &str,
    directories: &'a [Directory],
    audience: Audience,
) -> Result<(&'a str, Records<'a>), Refusal> {
    let searched = || directories.iter().filter(|directory| directory.is_searched);
    let mut found: Vec<_> = searched().flat_map(|directory| directory.matching(text)).collect();
    let by_number =
        |found: &Found<'_>| found.number().is_some_and(|number| number.eq_ignore_ascii_case(text.trim()));
    found.retain(|found| audience == Audience::Secretary || !by_number(found));
    let Some(&first) = found.iter().find(|found| found.number().is_some()).or(found.first()) else {
        let hint = names::hint(
            text,
            searched().flat_map(|directory| directory.league.people.iter()).map(Person::name),
        );
        refuse!(UnknownBowler, "there is no bowler named \"{text}\"{hint}");
    };
    // An id means something only in its own league.
    let is_tag = text.contains('#') && found.len() > 1;
    let in_one_league = found.windows(2).any(|pair| pair[0].directory.id == pair[1].directory.id);
    if is_tag || in_one_league || found.iter().any(|other| first.differs_from(*other)) {
        return Err(ambiguous(text, &found));
    }
    let same_person = |directory: &'a Directory| {
        let numbered = first.number().and_then(|number| directory.league.people.with_member_id(number));
        let typed = found.iter().find(|found| found.directory.id == directory.id).map(|found| found.person);
        let named = || match directory.matching(first.person.name())[..] {
            [only] if !first.person.erased && !first.differs_from(only) => Some(only.person),
            _ => None,
        };
        Some((directory.id, numbered.or(typed).or_else(named)?))
    };
    Ok((first.person.name(), directories.iter().filter_map(same_person).collect()))
}

impl Directory {
    fn matching(&self, text: &str) -> Vec<Found<'_>> {
        self.league
            .people
            .matching(text)
            .into_iter()
            .map(|person| Found { directory: self, person })
            .collect()
    }
}

impl<'a> Found<'a> {
    fn number(self) -> Option<&'a str> {
        self.directory.league.people.member_id(self.person)
    }

    fn differs_from(self, other: Self) -> bool {
        self.number().zip(other.number()).is_some_and(|(own, theirs)| !own.eq_ignore_ascii_case(theirs))
    }
}

fn ambiguous(text: &str, found: &[Found<'_>]) -> Refusal {
    let candidate = |Found { directory, person }: &Found<'_>| {
        format!("\"{} #{}\" in {}", person.name(), person.id, directory.league.name)
    };
    let candidates: Vec<_> = found.iter().map(candidate).collect();
    refusal!(
        AmbiguousName,
        format!("\"{text}\" could be {}", candidates.join(" or ")),
        "give a member number",
        Input::League.purpose("for one of those")
    )
}
