//! Entries, and the hashes that chain them. docs/reference/format.md gives the exact input, which can never change.

use std::io::Write;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{SystemError, stored_event::StoredEvent};
use crate::league::{EntryNumber, PartId, Position};

/// The previous hash that a league's first entry chains to.
pub(super) const NO_HASH: &str = "0000000000000000000000000000000000000000000000000000000000000000";

/// One accepted command.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub number: EntryNumber,
    pub command_id: Uuid,
    pub recorded_at: DateTime<Utc>,
    pub actor: String,
    /// The name of the command, such as `import-scores`.
    pub action: String,
    pub undoes: Option<EntryNumber>,
    /// Whether the command changed something already recorded, and so had to give a reason.
    pub correction: bool,
    pub first_position: Position,
    pub last_position: Position,
    pub hash: String,
    /// A digest of the request, which distinguishes a retry from a reused command id. It is outside the hash
    /// chain, and can be blanked.
    pub request: Option<String>,
    /// The entry's note, which is empty once it has been erased.
    pub note: Note,
}

/// An entry's own private part.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The name of the file that was imported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

/// A piece of text that can be erased. The hash chain covers only its digest, and the salt prevents the digest
/// from revealing a name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Part {
    pub id: PartId,
    pub digest: String,
    pub salt: Option<String>,
    pub data: Option<String>,
}

impl Part {
    pub fn seal(id: PartId, data: String) -> Result<Self, SystemError> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(SystemError::internal)?;
        let salt = hex::encode(random);
        Ok(Self { id, digest: Self::digest_of(&salt, &data), salt: Some(salt), data: Some(data) })
    }

    pub fn digest_of(salt: &str, data: &str) -> String {
        hex::encode(Sha256::new().chain_update(salt).chain_update("\n").chain_update(data).finalize())
    }
}

/// Calculates an entry's hash. It takes the entry's header, then its events in order, and then its private
/// parts in order of position.
pub(super) struct EntryHasher {
    sha: Sha256,
    line: Vec<u8>,
}

impl EntryHasher {
    pub fn new(league: Uuid, previous_hash: &str, entry: &Entry) -> Self {
        let mut hasher = Self { sha: Sha256::new(), line: Vec::new() };
        let Entry { number, command_id, actor, action, correction, .. } = entry;
        let time = entry.recorded_at.to_rfc3339_opts(SecondsFormat::Micros, true);
        let undoes = entry.undoes.unwrap_or_default();
        hasher.line(format_args!("pinfall\t1\t{league}\t{previous_hash}"));
        hasher.line(format_args!(
            "entry\t{number}\t{command_id}\t{time}\t{actor}\t{action}\t{undoes}\t{correction}"
        ));
        hasher
    }

    pub fn event(&mut self, event: &StoredEvent<'_>) {
        let StoredEvent { position, season, stream, encoded, .. } = event;
        self.line(format_args!(
            "event\t{position}\t{season}\t{stream}\t{}\t{}\t{}",
            encoded.kind, encoded.version, encoded.data
        ));
    }

    pub fn part(&mut self, part: &Part) {
        self.line(format_args!("private\t{}\t{}", part.id.position, part.digest));
    }

    pub fn finish(self) -> String {
        hex::encode(self.sha.finalize())
    }

    fn line(&mut self, text: std::fmt::Arguments<'_>) {
        self.line.clear();
        // Writing to a Vec can't fail.
        _ = writeln!(self.line, "{text}");
        self.sha.update(&self.line);
    }
}
