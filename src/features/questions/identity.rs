//! Who is the same person in several leagues: by member number, else by a name that leaves no doubt.

use std::collections::{BTreeSet, HashMap, HashSet};

use uuid::Uuid;

use crate::{
    app::Audience,
    league::{BowlerId, Input, League, Person, Refusal, names, refusal, refuse},
};

/// What makes records in two leagues one person's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joining {
    /// For what someone will sign.
    ByNumber,
    /// A whole name joins records too, unless it goes with two different member numbers.
    ByNumberOrName,
}

/// One person, across the leagues.
pub struct Identity<'a> {
    /// In the order of the league that they were found in.
    pub name: String,
    /// Their record in each league that has one.
    pub records: Vec<(&'a Directory, &'a Person)>,
    /// How many other leagues have a bowler of their name with no member number to say that it is someone else.
    pub unproven: usize,
}

/// One league's people.
pub struct Directory {
    pub id: Uuid,
    pub league: League,
    /// Whether the typed name is looked up here. A person is only followed into the others.
    pub is_searched: bool,
    /// Who is reading this league.
    pub audience: Audience,
}

#[derive(Clone, Copy)]
struct Found<'a> {
    directory: &'a Directory,
    person: &'a Person,
}

/// The person that `text` means.
pub fn follow<'a>(
    text: &str,
    directories: &'a [Directory],
    joining: Joining,
) -> Result<Identity<'a>, Refusal> {
    let searched = || directories.iter().filter(|directory| directory.is_searched);
    let mut found: Vec<_> = searched().flat_map(|directory| directory.matching(text)).collect();
    found.retain(|found| found.directory.audience == Audience::Secretary || !found.has_number(text.trim()));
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
    let share_a_number = first.number().is_some_and(|number| found.iter().all(|it| it.has_number(number)));
    let share_a_name = joining == Joining::ByNumberOrName
        && found.iter().all(|found| found.person.has_whole_name())
        && numbers_of(&found).len() <= 1;
    if is_tag || in_one_league || !(found.len() == 1 || share_a_number || share_a_name) {
        return Err(ambiguous(text, &found));
    }

    let namesakes = namesakes_elsewhere(first, &found, directories);
    let mut joined = found.clone();
    if joining == Joining::ByNumberOrName && numbers_of(&[&found[..], &namesakes].concat()).len() <= 1 {
        let by_league = namesakes.chunk_by(|a, b| a.directory.id == b.directory.id);
        joined.extend(by_league.filter(|of_a_league| of_a_league.len() == 1).flatten());
    }
    let number = joined.iter().find_map(|found| found.number());
    let record_in = |directory: &'a Directory| {
        let numbered = number.and_then(|number| directory.league.people.with_member_id(number));
        let named = joined.iter().find(|found| found.directory.id == directory.id).map(|found| found.person);
        Some((directory, numbered.or(named)?))
    };
    let records: Vec<_> = directories.iter().filter_map(record_in).collect();
    let unproven: HashSet<_> = (namesakes.iter())
        .filter(|namesake| number.is_none() || namesake.number().is_none())
        .map(|namesake| namesake.directory.id)
        .filter(|&league| records.iter().all(|(directory, _)| directory.id != league))
        .collect();
    let name = first.person.name_in(found[0].directory.league.printing.names);
    Ok(Identity { name, records, unproven: unproven.len() })
}

/// Those who have the person's whole name, in the leagues where nobody was found.
fn namesakes_elsewhere<'a>(
    of: Found<'a>,
    found: &[Found<'a>],
    directories: &'a [Directory],
) -> Vec<Found<'a>> {
    if !of.person.has_whole_name() {
        return Vec::new();
    }
    let others = directories.iter().filter(|other| found.iter().all(|found| found.directory.id != other.id));
    let namesakes = others.flat_map(|directory| directory.matching(of.person.name()));
    namesakes.filter(|namesake| namesake.person.has_whole_name()).collect()
}

fn numbers_of(records: &[Found<'_>]) -> BTreeSet<String> {
    records.iter().filter_map(|found| found.number()).map(str::to_ascii_lowercase).collect()
}

/// Numbers everyone, so that one person has the same number in every league. A name joins those whom [`follow`]
/// would join: it has at most one member number, and no league has two people of it.
pub fn everyone(directories: &[Directory]) -> HashMap<(Uuid, BowlerId), usize> {
    let mut by_name: HashMap<String, Vec<Found<'_>>> = HashMap::new();
    for directory in directories {
        for person in directory.league.people.iter() {
            by_name.entry(names::person_key(person.name())).or_default().push(Found { directory, person });
        }
    }
    let (mut numbers, mut everyone) = (HashMap::new(), HashMap::new());
    for namesakes in by_name.values() {
        let first = namesakes.iter().find(|it| it.number().is_some()).unwrap_or(&namesakes[0]);
        let leagues: HashSet<_> = namesakes.iter().map(|it| it.directory.id).collect();
        let are_one = leagues.len() == namesakes.len()
            && namesakes.iter().all(|other| other.person.has_whole_name())
            && numbers_of(namesakes).len() <= 1;
        for found in namesakes {
            let known_as = if are_one { first } else { found };
            let key = known_as
                .number()
                .map(str::to_ascii_lowercase)
                .ok_or((known_as.directory.id, known_as.person.id));
            let next = numbers.len();
            everyone.insert((found.directory.id, found.person.id), *numbers.entry(key).or_insert(next));
        }
    }
    everyone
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

    fn has_number(self, number: &str) -> bool {
        self.number().is_some_and(|own| own.eq_ignore_ascii_case(number))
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
