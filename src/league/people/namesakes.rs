//! Tells apart people who have the same name. They are numbered in the order in which they joined the league, as
//! in `Ann Lee (2)`, and that label finds the same person when it is typed or imported.

use std::collections::HashMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{People, Person, placeholder};
use crate::league::{BowlerId, NameOrder, names};

impl People {
    /// Returns each person's name as it is shown to people.
    pub fn labels(&self, order: NameOrder) -> FxHashMap<BowlerId, String> {
        let namesakes = self.namesakes();
        let label = |person: &Person| {
            if namesakes.contains(&person.id) {
                self.with_number(person, order)
            } else {
                person.name_in(order)
            }
        };
        self.records.keys().filter_map(|&id| Some((id, label(self.get(id)?)))).collect()
    }

    /// Returns one person's label, as [`Self::labels`] would give it.
    pub fn label(&self, id: BowlerId, order: NameOrder) -> String {
        match self.get(id) {
            Some(person) if self.has_a_namesake(person) => self.with_number(person, order),
            Some(person) => person.name_in(order),
            None => placeholder(id),
        }
    }

    /// Returns one person's name for a program, which has their id if they have a namesake.
    pub fn label_for_programs(&self, id: BowlerId, order: NameOrder) -> String {
        match self.get(id) {
            Some(person) if self.has_a_namesake(person) => person.tagged(order),
            _ => self.label(id, order),
        }
    }

    /// Returns everyone who shares their name with someone else.
    pub fn namesakes(&self) -> FxHashSet<BowlerId> {
        let mut first_with_the_name = HashMap::new();
        let mut namesakes = FxHashSet::default();
        for person in self.iter() {
            let first = *first_with_the_name.entry(person.keys.first()).or_insert(person.id);
            if first != person.id {
                namesakes.extend([first, person.id]);
            }
        }
        namesakes
    }

    /// Finds a person by a label such as `Ann Lee (2)`.
    pub(super) fn numbered(&self, text: &str) -> Option<&Person> {
        let (name, number) = text.trim().strip_suffix(')')?.rsplit_once('(')?;
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        let records = self.records_called(&names::person_key(name));
        if records.len() < 2 { None } else { self.get(*records.get(index)?) }
    }

    fn has_a_namesake(&self, person: &Person) -> bool {
        self.iter().any(|other| other.id != person.id && other.keys.first() == person.keys.first())
    }

    fn with_number(&self, person: &Person, order: NameOrder) -> String {
        let records = person.keys.first().map(|key| self.records_called(key)).unwrap_or_default();
        let earlier = records.iter().filter(|&&id| id < person.id).count();
        format!("{} ({})", person.name_in(order), earlier + 1)
    }

    /// Returns the records that have this key, oldest first. Aliases and merged records count too, so that nobody's
    /// number passes to someone else when a namesake is renamed or merged.
    fn records_called(&self, key: &str) -> Vec<BowlerId> {
        let all = || self.records.values().flat_map(Person::bare_names);
        let mut ids = self.by_name.candidates(&names::without_accents(key), all).to_vec();
        ids.retain(|id| self.records.get(id).is_some_and(|record| record.keys.iter().any(|own| own == key)));
        ids.sort();
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::league::people::Details;

    fn three_anns_and_bo() -> People {
        let mut people = People::default();
        for (id, name) in [(40, "Ann Lee"), (50, "Bo Ito"), (60, "Lee, Ann"), (70, "Ann Lee")] {
            people.describe(BowlerId(id), Some(&Details::named(name)));
        }
        people
    }

    #[test]
    fn a_namesake_is_numbered_and_found_by_that_label_in_any_order_of_names() {
        let people = three_anns_and_bo();
        let label = |id| people.label(BowlerId(id), NameOrder::FirstLast);
        assert_eq!([40, 50, 60, 70].map(label), ["Ann Lee (1)", "Bo Ito", "Ann Lee (2)", "Ann Lee (3)"]);
        for order in [NameOrder::AsEntered, NameOrder::FirstLast, NameOrder::LastFirst] {
            for (id, label) in people.labels(order) {
                assert_eq!(people.find(&label).unwrap().id, id, "{label}");
                assert_eq!(people.find(&people.label_for_programs(id, order)).unwrap().id, id);
            }
        }
        for nobody in ["Ann Lee (0)", "Ann Lee (4)", "Bo Ito (1)", "(1)"] {
            assert!(people.matching(nobody).is_empty(), "{nobody}");
        }
    }

    #[test]
    fn a_number_stays_with_its_person_when_a_namesake_is_renamed_or_merged() {
        let mut people = three_anns_and_bo();
        let mut details = Details::named("Ann Lee");
        details.rename("Ann Marsh");
        people.describe(BowlerId(40), Some(&details));
        assert_eq!(people.label(BowlerId(70), NameOrder::AsEntered), "Ann Lee (3)");

        people.merge(BowlerId(60), BowlerId(50));
        let found = |label| people.find(label).unwrap().id.0;
        assert_eq!(["Ann Lee (1)", "Ann Lee (2)", "Ann Lee (3)"].map(found), [40, 50, 70]);
    }
}
