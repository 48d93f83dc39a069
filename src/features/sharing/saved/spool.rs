//! Named pieces of a site, held in an unnamed temporary file. Many seasons' pages would not fit in memory.

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    sync::{Mutex, PoisonError},
};

pub struct Spool<Key> {
    file: Mutex<File>,
    /// The byte range of each piece in the file.
    places: BTreeMap<Key, Range<u64>>,
}

impl<Key: Ord> Spool<Key> {
    pub fn new() -> io::Result<Self> {
        Ok(Self { file: Mutex::new(tempfile::tempfile()?), places: BTreeMap::new() })
    }

    pub fn add(&mut self, key: Key, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let bytes = contents.as_ref();
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)?;
        self.places.insert(key, start..start + bytes.len() as u64);
        Ok(())
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.places.keys()
    }

    pub fn contains_key<Name: Ord + ?Sized>(&self, key: &Name) -> bool
    where
        Key: Borrow<Name>,
    {
        self.places.contains_key(key)
    }

    pub fn read<Name: Ord + ?Sized>(&self, key: &Name) -> io::Result<Vec<u8>>
    where
        Key: Borrow<Name>,
    {
        let place = self.places.get(key).ok_or(io::ErrorKind::NotFound)?;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; (place.end - place.start) as usize];
        file.seek(SeekFrom::Start(place.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
