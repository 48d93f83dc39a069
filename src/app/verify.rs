//! Checks that nothing in a log was lost or altered.

use std::str::FromStr;

use uuid::Uuid;

use super::{App, Result, Target};
use crate::{
    league::{EntryNumber, Step, diagnostic},
    store::{BEYOND_A_REBUILD, Finding, Head, Tx, audit},
};

/// The start of an entry's hash, as someone has typed it from a standings sheet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PrintedHash(String);

impl FromStr for PrintedHash {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim_end_matches(['…', '.']).replace([' ', '-'], "").to_ascii_lowercase();
        let is_hash =
            (8..=64).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_hash {
            Ok(Self(digits))
        } else {
            Err("give 8 to 64 of the hash's digits, which are 0-9 and a-f")
        }
    }
}

/// What a check found.
#[derive(Debug, Clone, Default)]
pub struct VerificationResult {
    pub heads: Vec<SoundHead>,
    /// One sentence for each check that passed.
    pub passed: Vec<String>,
    pub problems: Vec<Finding>,
}

#[derive(Debug, Clone, serde::Serialize, utoipa::ToSchema)]
pub struct SoundHead {
    league_id: Uuid,
    entry: EntryNumber,
    hash: String,
}

/// Checks the named league, or else the whole database, at one moment. It changes nothing.
pub async fn verify(
    app: &App,
    target: &Target,
    printed: Option<(EntryNumber, PrintedHash)>,
) -> Result<VerificationResult> {
    let mut tx = app.store.read().await?;
    let mut found = VerificationResult::default();
    let leagues =
        if printed.is_some() { vec![target.find(&mut tx).await?] } else { target.every(&mut tx).await? };
    for head in &leagues {
        let name = &head.name;
        let audit = audit::audit(&mut tx, head, app.counting(head.position.0 as usize)).await;
        match audit {
            Ok(None) => {
                found.passed.push(format!("{head}, is sound. Its hash is {}.", head.hash));
                found.heads.push(SoundHead {
                    league_id: head.id,
                    entry: head.entry,
                    hash: head.hash.clone(),
                });
            }
            Ok(Some(views)) => {
                found.problems.push(diagnostic!((), "{name}: the log is sound, but {views}", Step::Rebuild))
            }
            Err(fault) if fault.is_passing() => return Err(fault.into()),
            Err(fault) => found.problems.push(diagnostic!((), "{name}: {fault}", BEYOND_A_REBUILD)),
        }
        if let Some((entry, hash)) = &printed {
            found.compare(&mut tx, head, *entry, hash).await?;
        }
    }
    if target.league.is_none() {
        found.problems.extend(audit::audit_database(&mut tx).await?);
    }
    if leagues.is_empty() {
        found.passed.push("The database has no leagues.".into());
    }
    Ok(found)
}

impl VerificationResult {
    async fn compare(
        &mut self,
        tx: &mut Tx,
        head: &Head,
        number: EntryNumber,
        hash: &PrintedHash,
    ) -> Result<()> {
        let (name, PrintedHash(printed)) = (&head.name, hash);
        let fix = "check the typing and the league. If both are right, the records have changed since it was printed";
        match tx.entry(head.key, number).await? {
            Some(entry) if entry.hash.starts_with(printed) => {
                self.passed.push(format!("Entry {number} has the printed hash."));
            }
            Some(_) => {
                self.problems.push(diagnostic!((), "{name}'s records don't match what was printed", fix))
            }
            None => {
                self.problems.push(diagnostic!((), "{name}'s records end before that sheet was printed", fix))
            }
        }
        Ok(())
    }
}
