//! Finds a font on this computer for a letter that the built-in fonts lack.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use fontdb::{Database, ID, Style, Weight};
use rustybuzz::ttf_parser::{Face, Permissions};

/// A font file's bytes, and the font's place in that file.
type FontFile = (&'static [u8], u32);

/// The fonts are listed when a printout first needs one, which most leagues' never do.
static INSTALLED: LazyLock<Mutex<InstalledFonts>> = LazyLock::new(|| Mutex::new(InstalledFonts::list()));

pub fn with_letter(letter: char) -> Option<FontFile> {
    INSTALLED.lock().unwrap_or_else(PoisonError::into_inner).with_letter(letter)
}

struct InstalledFonts {
    database: Database,
    /// The fonts with the plainest first.
    order: Vec<ID>,
    /// The fonts that were needed. Each is read once, and stays in memory until the program ends.
    loaded: HashMap<ID, FontFile>,
    by_letter: HashMap<char, Option<ID>>,
}

impl InstalledFonts {
    fn list() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        // The Mac's LastResort font has a box for every letter.
        let mut faces: Vec<_> =
            database.faces().filter(|face| face.post_script_name != "LastResort").collect();
        faces.sort_by_key(|&face| {
            let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
            (face.style != Style::Normal, weight, face.monospaced, &face.post_script_name)
        });
        let order = faces.into_iter().map(|face| face.id).collect();
        Self { database, order, loaded: HashMap::new(), by_letter: HashMap::new() }
    }

    fn with_letter(&mut self, letter: char) -> Option<FontFile> {
        let search = || {
            let has_it = |&id: &ID| {
                self.database.with_face_data(id, |bytes, index| can_draw(bytes, index, letter)) == Some(true)
            };
            self.order.iter().copied().find(has_it)
        };
        let id = (*self.by_letter.entry(letter).or_insert_with(search))?;
        if let Some(&file) = self.loaded.get(&id) {
            return Some(file);
        }
        let file: FontFile =
            self.database.with_face_data(id, |bytes, index| (&*bytes.to_vec().leak(), index))?;
        self.loaded.insert(id, file);
        Some(file)
    }
}

/// Returns whether a font has an outline for the letter, and allows itself to be put into a document. Some emoji
/// fonts have only pictures.
fn can_draw(bytes: &[u8], index: u32, letter: char) -> bool {
    let Ok(face) = Face::parse(bytes, index) else { return false };
    let Some(glyph) = face.glyph_index(letter) else { return false };
    let is_drawn = letter.is_whitespace() || face.glyph_bounding_box(glyph).is_some();
    is_drawn && face.permissions() != Some(Permissions::Restricted)
}
