//! Exports the log as JSON Lines. docs/reference/format.md describes each line.

use std::{borrow::Cow, io::Write};

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::{
    Entry, Head, SystemError, Tx,
    chain::Part,
    stored_event::StoredEvent,
    walk::{self, LogItem},
};
use crate::league::{EntryNumber, Position};

pub(super) const FORMAT: u32 = 1;

/// One line of an export. `data` is carried as its exact text, because that is what was hashed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum ExportLine<'a> {
    Pinfall {
        format: u32,
    },
    League {
        id: Uuid,
        name: Cow<'a, str>,
    },
    Entry {
        number: EntryNumber,
        command_id: Uuid,
        #[serde(serialize_with = "in_microseconds")]
        recorded_at: DateTime<Utc>,
        actor: Cow<'a, str>,
        action: Cow<'a, str>,
        undoes: Option<EntryNumber>,
        correction: bool,
        first_position: Position,
        last_position: Position,
        hash: Cow<'a, str>,
    },
    Event {
        position: Position,
        season: i64,
        stream: i64,
        #[serde(rename = "type")]
        kind: &'a str,
        version: i64,
        #[serde(borrow)]
        data: &'a RawValue,
    },
    Private {
        position: Position,
        digest: Cow<'a, str>,
        salt: Option<Cow<'a, str>>,
        #[serde(borrow)]
        data: Option<&'a RawValue>,
    },
    Head {
        entry: EntryNumber,
        position: Position,
        hash: Cow<'a, str>,
    },
    End {
        leagues: usize,
    },
}

fn in_microseconds<S: Serializer>(time: &DateTime<Utc>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&time.to_rfc3339_opts(SecondsFormat::Micros, true))
}

impl<'a> ExportLine<'a> {
    fn of(link: LogItem<'a>) -> Result<Self, SystemError> {
        let raw = |entry, text: &'a str| {
            serde_json::from_str(text).map_err(|_| SystemError::broken(entry, "it was altered"))
        };
        Ok(match link {
            LogItem::Entry(entry @ Entry { actor, action, hash, .. }) => Self::Entry {
                number: entry.number,
                command_id: entry.command_id,
                recorded_at: entry.recorded_at,
                actor: actor.into(),
                action: action.into(),
                undoes: entry.undoes,
                correction: entry.correction,
                first_position: entry.first_position,
                last_position: entry.last_position,
                hash: hash.into(),
            },
            LogItem::Event(&StoredEvent { position, entry, season, stream, ref encoded }) => {
                let kind = &*encoded.kind;
                let version = encoded.version;
                let data = raw(entry, &encoded.data)?;
                Self::Event { position, season, stream, kind, version, data }
            }
            LogItem::Part(Part { id, digest, salt, data }) => Self::Private {
                position: id.position,
                digest: digest.into(),
                salt: salt.as_ref().map(Cow::from),
                data: data.as_deref().map(|data| raw(id.entry, data)).transpose()?,
            },
        })
    }

    fn write(&self, out: &mut dyn Write) -> Result<(), SystemError> {
        let written = serde_json::to_writer(&mut *out, self).map_err(std::io::Error::from);
        written.and_then(|()| out.write_all(b"\n")).map_err(SystemError::Output)
    }
}

/// Writes the leagues' logs. Each hash chain is checked along the way, so that a damaged log is never
/// passed on as a complete file.
pub async fn export(
    tx: &mut Tx,
    leagues: &[Head],
    out: &mut (dyn Write + Send),
    progress: impl Fn(usize),
) -> Result<(), SystemError> {
    ExportLine::Pinfall { format: FORMAT }.write(out)?;
    for head in leagues {
        ExportLine::League { id: head.id, name: head.name.as_str().into() }.write(out)?;
        let written = walk::walk(tx, head, |link| {
            progress(usize::from(matches!(link, LogItem::Event(_))));
            ExportLine::of(link)?.write(out)
        });
        written.await.map_err(|fault| fault.of_league(&head.name))?;
        ExportLine::Head { entry: head.entry, position: head.position, hash: head.hash.as_str().into() }
            .write(out)?;
    }
    ExportLine::End { leagues: leagues.len() }.write(out)?;
    out.flush().map_err(SystemError::Output)
}
