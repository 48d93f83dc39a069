//! The rule for overwriting a file: it is replaced only if nothing in it would be lost, and only by a complete
//! file.
//!
//! Replacing a report or a page loses nothing if it is exactly as pinfall wrote it, which is checked against a
//! list of digests in its folder. Replacing an export loses nothing if the new export has all its entries.
//! Anything else needs confirmation.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    fs::{self, File},
    io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write},
    path::Path,
};

use sha2::{Digest, Sha256};

use super::{Result, SystemError, Unfinished, go_back::BACKUP_START};
use crate::{
    league::{Input, Refusal, refusal},
    store::folder_of,
};

/// The name of the file that lists the reports which pinfall has written in a folder.
const REPORTS_LIST: &str = ".pinfall-written";
/// The placeholder digest of a file that was listed without one. It matches any contents.
const ANY_CONTENTS: &str = "*";
const WAL_START: &[u8] = b"\x37\x7f\x06";

/// Returns the refusal that asks for confirmation before a file is replaced. `why` continues a sentence that
/// starts with the file's name.
pub fn ask_before_replacing(file: &Path, why: impl fmt::Display) -> Refusal {
    let problem = format!("{} {why}", file.display());
    refusal!(NeedsConfirming, problem, "move it", "give another name", Input::Yes.purpose("to replace it"))
}

/// The files that pinfall wrote in one folder. As text, each line has a name, a tab and a digest.
#[derive(Debug, Clone, Default)]
pub struct WrittenFiles(BTreeMap<String, BTreeSet<String>>);

/// What already exists under a name that is about to be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    /// No file, or an empty one.
    Nothing,
    AsWritten,
    /// pinfall wrote the file, and it has been changed since.
    Edited,
    Unknown,
}

impl WrittenFiles {
    pub fn parse(text: &str) -> Self {
        let mut files = Self::default();
        for line in text.lines() {
            match line.rsplit_once('\t') {
                Some((name, digest)) => files.add(name, digest),
                // Earlier releases listed a saved site's files by name alone.
                None => files.add(line, ANY_CONTENTS),
            }
        }
        files
    }

    /// Adds a digest for a name. A name may have several digests while its file is being replaced.
    pub fn add(&mut self, name: &str, digest: &str) {
        self.0.entry(name.into()).or_default().insert(digest.into());
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| is_kept(name));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Classifies the file that currently has this name. `found` is that file's [`digest_of_file`].
    pub fn judge(&self, name: &str, found: Option<&str>) -> Existing {
        let Some(found) = found else { return Existing::Nothing };
        match self.0.get(name) {
            Some(digests) if digests.contains(found) || digests.contains(ANY_CONTENTS) => Existing::AsWritten,
            Some(_) => Existing::Edited,
            None => Existing::Unknown,
        }
    }
}

impl fmt::Display for WrittenFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, digests) in &self.0 {
            digests.iter().try_for_each(|digest| writeln!(f, "{name}\t{digest}"))?;
        }
        Ok(())
    }
}

pub fn digest_of(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Returns a file's digest, or `None` if the file is missing or empty.
pub fn digest_of_file(file: &Path) -> Result<Option<String>, SystemError> {
    let read = || {
        let mut input = BufReader::new(File::open(file)?);
        let mut sha = Sha256::new();
        if input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        while let chunk @ [_, ..] = input.fill_buf()? {
            sha.update(chunk);
            let length = chunk.len();
            input.consume(length);
        }
        io::Result::Ok(Some(hex::encode(sha.finalize())))
    };
    match read() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map_err(SystemError::file(file)),
    }
}

/// A file that a command was asked to write. An existing file of that name stays intact until the new one is
/// complete.
pub struct OutputFile {
    file: File,
    /// The file being written. It is `None` for a pipe or a device, which can't be renamed into place and has
    /// nothing to lose.
    unfinished: Option<Unfinished>,
}

impl OutputFile {
    /// Starts a report or a rules file. Refuses to replace a database or an export.
    pub fn for_report(name: &Path) -> Result<Self, SystemError> {
        let start = start_of(name)?;
        if [BACKUP_START, WAL_START, EXPORT_START].iter().any(|ours| start.starts_with(ours)) {
            return Err(SystemError::Taken(name.into()));
        }
        Self::begin(name, |name| {
            let unfinished = Unfinished::new(name)?;
            // Whoever could read the old file can read the new one, and no one else.
            if let Ok(old) = fs::metadata(name) {
                _ = unfinished.create()?.set_permissions(old.permissions());
            }
            Ok(unfinished)
        })
    }

    /// Starts an export. Refuses to replace anything but another export.
    pub(super) fn for_export(name: &Path) -> Result<Self, SystemError> {
        let start = start_of(name)?;
        if !start.starts_with(EXPORT_START) && !EXPORT_START.starts_with(&start) {
            return Err(SystemError::Taken(name.into()));
        }
        Self::begin(name, Unfinished::private)
    }

    fn begin(
        name: &Path,
        unfinished: impl FnOnce(&Path) -> Result<Unfinished, SystemError>,
    ) -> Result<Self, SystemError> {
        match fs::metadata(name) {
            Ok(found) if !found.is_file() => {
                return Ok(Self {
                    file: File::create(name).map_err(SystemError::file(name))?,
                    unfinished: None,
                });
            }
            // Renaming over a read-only file would bypass the protection that someone gave it.
            Ok(found) if found.permissions().readonly() => {
                return Err(SystemError::file(name)(ErrorKind::PermissionDenied.into()));
            }
            _ => {}
        }
        // A link stays a link, and the file that it leads to is replaced.
        let real = if name.is_symlink() { fs::canonicalize(name).ok() } else { None };
        let unfinished = unfinished(real.as_deref().unwrap_or(name))?;
        Ok(Self { file: unfinished.create()?, unfinished: Some(unfinished) })
    }

    /// Returns the file that finishing would replace, unless that file is missing or empty.
    pub(super) fn existing(&self) -> Option<&Path> {
        let name = self.unfinished.as_ref()?.name();
        if fs::metadata(name).is_ok_and(|found| found.len() > 0) { Some(name) } else { None }
    }

    /// Gives a report its final name. Unless `is_confirmed`, refuses to replace a file that is not as pinfall
    /// wrote it.
    pub fn finish_report(self, is_confirmed: bool) -> Result<()> {
        let Some(unfinished) = &self.unfinished else { return Ok(()) };
        let path = unfinished.name().to_owned();
        let folder = folder_of(&path);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let old = digest_of_file(&path)?;
        let new = digest_of_file(&unfinished.path())?;
        if old != new && !is_confirmed {
            let why = match read_reports_list(folder).judge(&name, old.as_deref()) {
                Existing::Nothing | Existing::AsWritten => None,
                Existing::Edited => Some("has been changed since pinfall wrote it"),
                Existing::Unknown => Some("already exists, and may have your own work in it"),
            };
            if let Some(why) = why {
                return Err(ask_before_replacing(&path, why).into());
            }
        }
        self.replace()?;
        // An error is ignored, because an unlisted report only needs confirmation the next time that it is
        // replaced.
        _ = note_report(folder, &name, &new.unwrap_or_default());
        Ok(())
    }

    pub(super) fn replace(self) -> Result<(), SystemError> {
        // Windows can't remove the scratch folder while a file in it is open.
        drop(self.file);
        self.unfinished.map_or(Ok(()), Unfinished::replace)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Returns a file's first bytes, which are enough to identify its kind. A pipe or a device is never read.
fn start_of(file: &Path) -> Result<Vec<u8>, SystemError> {
    let mut start = Vec::new();
    if file.is_file() {
        File::open(file)
            .and_then(|file| file.take(16).read_to_end(&mut start))
            .map_err(SystemError::file(file))?;
    }
    Ok(start)
}

/// Reads a folder's list of reports. An unreadable list is treated as empty.
fn read_reports_list(folder: &Path) -> WrittenFiles {
    let read = || {
        let list = File::open(folder.join(REPORTS_LIST))?;
        _ = list.lock_shared();
        io::read_to_string(list)
    };
    reports_in(&read().unwrap_or_default())
}

/// Parses a list of reports, dropping any line that has lost its digest, because such a line proves nothing.
fn reports_in(list: &str) -> WrittenFiles {
    let mut reports = WrittenFiles::parse(list);
    reports.0.retain(|_, digests| !digests.contains(ANY_CONTENTS));
    reports
}

/// Records a report's digest in its folder's list. The list is locked, because a script may write several
/// reports at once.
fn note_report(folder: &Path, name: &str, digest: &str) -> io::Result<()> {
    let path = folder.join(REPORTS_LIST);
    let mut options = File::options();
    options.read(true).write(true).create(true);
    // This sets FILE_ATTRIBUTE_HIDDEN, because a leading dot doesn't hide a file on Windows.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::attributes(&mut options, 2);
    // A symbolic link is not followed, because someone else may have put it there if several people can write
    // to the folder.
    if path.is_symlink() {
        return Ok(());
    }
    let mut list = options.open(path)?;
    _ = list.lock();
    let mut reports = reports_in(&io::read_to_string(&list).unwrap_or_default());
    reports.retain(|other| other != name && folder.join(other).exists());
    reports.add(name, digest);
    list.set_len(0)?;
    list.rewind()?;
    list.write_all(reports.to_string().as_bytes())
}

/// The first bytes of every export.
pub const EXPORT_START: &[u8] = br#"{"pinfall":"#;
