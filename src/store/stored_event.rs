//! One event as a row of the `events` table.

use super::SystemError;
use crate::league::{Encoded, EntryNumber, Event, Position, Recorded, Stream};

/// An event in the form in which its row stores it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct StoredEvent<'a> {
    pub position: Position,
    pub entry: EntryNumber,
    pub season: i64,
    pub stream: i64,
    pub encoded: Encoded<'a>,
}

impl StoredEvent<'_> {
    pub fn encode(recorded: &Recorded) -> Result<StoredEvent<'static>, SystemError> {
        let Recorded { position, entry, stream, ref event } = *recorded;
        let encoded = event.encode().map_err(SystemError::internal)?;
        Ok(StoredEvent {
            position,
            entry,
            season: stream.season().unwrap_or_default().0,
            stream: stream.id(),
            encoded,
        })
    }

    pub fn decode(&self) -> Result<Recorded, SystemError> {
        let stream = Stream::from_columns(self.season, self.stream);
        let unreadable = |error| {
            SystemError::damaged(self.position, format!("its {} can't be read: {error}", self.encoded.kind))
        };
        let event = Event::decode(stream, &self.encoded).map_err(unreadable)?;
        Ok(Recorded { position: self.position, entry: self.entry, stream, event })
    }
}
