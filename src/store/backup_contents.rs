//! Looking into a backup, which is a SQLite file or an export, and comparing it with a log.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use chrono::DateTime;

use super::{
    Address, Head, LeagueKey, LogRange, Opening, Store, SystemError, Tx, erasures, event_index,
    export::ExportLine, replay::fold, restore::LONGEST_LINE, sql::params,
};
use crate::league::{EntryNumber, Position, SeasonId, State, Stream, Undone};

/// The action of an entry that erases a person.
pub const ERASE_ACTION: &str = "erase";

/// What a backup or an export holds.
#[derive(Default)]
pub struct Contents {
    /// Each as [`Tx::ends_of_work`] gives it. An export's leagues have no keys.
    pub leagues: Vec<Head>,
    /// The digests of the private parts that have their text.
    pub unerased: BTreeSet<String>,
}

impl Contents {
    pub async fn of_database(file: &Path) -> Result<Self, SystemError> {
        let store = Store::open(&Address::File(file.into()), Opening::Untouched).await?;
        let contents = async {
            let mut tx = store.read().await?;
            Ok(Self {
                leagues: ends_of_work(&mut tx).await?,
                unerased: erasures::unerased_digests(&mut tx).await?,
            })
        }
        .await;
        store.close().await;
        contents
    }

    /// Reads an export's contents. It doesn't check the hash chain, but fails if a line can't be read or the
    /// file was cut short.
    pub fn of_export(file: &Path) -> Result<Self, SystemError> {
        let unreadable = || SystemError::internal(format!("{} is not a whole export", file.display()));
        let mut input = BufReader::new(File::open(file).map_err(SystemError::file(file))?);
        let mut contents = Self::default();
        let mut line = Vec::new();
        let mut has_ended = false;
        while (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(SystemError::file(file))?
            > 0
        {
            if !line.trim_ascii().is_empty() {
                let parsed: ExportLine<'_> = serde_json::from_slice(&line).map_err(|_| unreadable())?;
                has_ended = matches!(parsed, ExportLine::End { .. });
                contents.add(parsed);
            }
            line.clear();
        }
        if has_ended { Ok(contents) } else { Err(unreadable()) }
    }

    fn add(&mut self, line: ExportLine<'_>) {
        match (line, self.leagues.last_mut()) {
            (ExportLine::League { id, name }, _) => self.leagues.push(Head {
                key: LeagueKey(0),
                id,
                name: name.into(),
                entry: EntryNumber(0),
                position: Position(0),
                hash: String::new(),
                recorded_at: DateTime::UNIX_EPOCH,
            }),
            (ExportLine::Entry { number, recorded_at, action, last_position, hash, .. }, Some(head))
                if action != ERASE_ACTION =>
            {
                head.entry = number;
                head.position = last_position;
                head.recorded_at = recorded_at;
                head.hash = hash.into();
            }
            (ExportLine::Private { digest, data: Some(_), .. }, _) => _ = self.unerased.insert(digest.into()),
            _ => {}
        }
    }
}

/// Each league at its newest entry that is not an erasure. Erasing a person from a backup adds an entry that no
/// other copy has, and that must not make it look like another history.
pub async fn ends_of_work(tx: &mut Tx) -> Result<Vec<Head>, SystemError> {
    let mut leagues = tx.leagues().await?;
    for head in &mut leagues {
        let condition = "e.action <> $2 ORDER BY e.entry DESC LIMIT 1";
        match tx.select_entries(condition, &params![head.key, ERASE_ACTION]).await {
            Ok(newest) => newest.iter().for_each(|entry| head.advance_to(entry)),
            Err(fault) if fault.is_damage() => {}
            Err(fault) => return Err(fault),
        }
    }
    Ok(leagues)
}

/// How many entries other than erasures come after that one.
pub async fn count_work_after(tx: &mut Tx, league: &Head, entry: EntryNumber) -> Result<usize, SystemError> {
    let sql = "SELECT count(*) FROM entries WHERE league = $1 AND entry > $2 AND action <> $3";
    let count = tx.row::<(i64,)>(sql, &params![league.key, entry.0, ERASE_ACTION]).await?;
    Ok(count.map_or(0, |(count,)| count as usize))
}

/// Whether this database has that league, with everything up to that head.
pub async fn holds(tx: &mut Tx, copy: &Head) -> Result<bool, SystemError> {
    let Some(own) = tx.league(&copy.id.to_string()).await? else { return Ok(false) };
    Ok(hash_of(tx, &own, copy.entry).await?.is_some_and(|hash| hash == copy.hash))
}

/// The newest entry that two copies of a league have in common. Each hash covers all the entries before it, so
/// a binary search finds it.
pub async fn last_shared_entry(
    tx: &mut Tx,
    own: &Head,
    other: &mut Tx,
    theirs: &Head,
) -> Result<EntryNumber, SystemError> {
    let mut shared = 0;
    let mut most = own.entry.min(theirs.entry).0;
    while shared < most {
        let middle = EntryNumber(most - (most - shared) / 2);
        if hash_of(tx, own, middle).await? == hash_of(other, theirs, middle).await? {
            shared = middle.0;
        } else {
            most = middle.0 - 1;
        }
    }
    Ok(EntryNumber(shared))
}

async fn hash_of(tx: &mut Tx, league: &Head, entry: EntryNumber) -> Result<Option<String>, SystemError> {
    let sql = "SELECT hash FROM entries WHERE league = $1 AND entry = $2";
    Ok(tx.row(sql, &params![league.key, entry.0]).await?.map(|(hash,)| hash))
}

/// The league's newest season that has games at `head`, or else its newest, without the money. Next season may
/// be started while this one is still being bowled.
///
/// It is folded from the log, since a backup's views may be an earlier release's.
pub async fn season_being_bowled(tx: &mut Tx, head: &Head) -> Result<Option<(State, SeasonId)>, SystemError> {
    let undone = Undone::by(&tx.undos(head).await?);
    let mut league = State::default();
    fold(&mut league, &event_index::events_of(tx, head, &[Stream::League].into()).await?, &undone)?;
    let Ok(newest) = league.league.find_season(None).map(|season| season.id) else { return Ok(None) };
    let earlier = league.league.seasons.iter().rfind(|season| season.id < newest && !season.history);

    let mut without_games = None;
    for season in [newest].into_iter().chain(earlier.map(|season| season.id)) {
        let mut state = league.clone();
        let mut span = LogRange::whole(head).from(Position(season.0));
        while let Some(mut events) = tx.next_events(&mut span).await? {
            events.retain(|it| it.stream.season() == Some(season) && it.stream != Stream::Money(season));
            fold(&mut state, &events, &undone)?;
        }
        state.seasons.entry(season).or_default();
        if state.games.of_season(season).next().is_some() {
            return Ok(Some((state, season)));
        }
        without_games.get_or_insert((state, season));
    }
    Ok(without_games)
}
