//! A lookup index that is built only when it is first needed.

use std::{collections::HashMap, hash::Hash, sync::OnceLock};

/// A lazily built map from keys to ids. It is not part of its owner's value, so comparing and cloning ignore
/// it. Nothing is ever removed from it, so callers must check what it finds.
#[derive(Debug)]
pub(super) struct Index<Key, Id>(OnceLock<HashMap<Key, Vec<Id>>>);

impl<Key: Eq + Hash, Id: PartialEq> Index<Key, Id> {
    /// Returns each id that has ever been indexed under this key, without repeats. The first call builds the
    /// index from `all`.
    pub fn candidates<All: Iterator<Item = (Key, Id)>>(&self, key: &Key, all: impl FnOnce() -> All) -> &[Id] {
        let made = || {
            let mut ids = HashMap::new();
            file(&mut ids, all());
            ids
        };
        self.0.get_or_init(made).get(key).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, new: impl Iterator<Item = (Key, Id)>) {
        if let Some(ids) = self.0.get_mut() {
            file(ids, new);
        }
    }
}

fn file<Key: Eq + Hash, Id: PartialEq>(
    ids: &mut HashMap<Key, Vec<Id>>,
    new: impl Iterator<Item = (Key, Id)>,
) {
    for (key, id) in new {
        let ids = ids.entry(key).or_default();
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
}

impl<Key, Id> Default for Index<Key, Id> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<Key, Id> Clone for Index<Key, Id> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<Key, Id> PartialEq for Index<Key, Id> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<Key, Id> Eq for Index<Key, Id> {}
