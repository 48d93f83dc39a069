use serde::Deserialize;

use super::{AllSeasons, LeagueReport, caveat};
use crate::{
    features::{questions::reports, seasons::winners::title_name, standings::USUAL_PLACES},
    league::{Input, Refusal, Season, SeasonId, Week, refuse},
    projections::{
        AllTimeRecord, Award, AwardCompetitors, AwardScore, BOOK_GAMES, Figures, RaceState, RecordBook,
        RecordList, TitleRace, Winner, eligibility, titles::races, tonight,
    },
    reports::{Block, Cell, Document, Link, Table, Value, cells::team_cell, counted, row},
};

const COLUMNS: [&str; 10] =
    ["record", "kind", "class", "place", "name", "score", "season", "week", "date", "note"];

/// The league's all-time bests and champions, imported seasons included
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Records {
    /// How many places each list has [default: 3]
    #[arg(long)]
    pub places: Option<u8>,
}

pub struct GatheredRecords {
    book: RecordBook,
    /// The notes on each season, oldest first.
    seasons: Vec<SeasonNotes>,
}

/// What the report keeps about a season, apart from its entries in the record lists.
struct SeasonNotes {
    id: SeasonId,
    name: String,
    is_over: bool,
    known_by_totals: Option<String>,
    lacks_a_champion: bool,
    champions: Vec<RecordRow>,
    honor_scores: Vec<RecordRow>,
}

struct RecordRow {
    for_people: Vec<Cell>,
    data: Vec<Cell>,
}

impl LeagueReport for Records {
    type Gathered = GatheredRecords;

    fn begin(&self, all: &AllSeasons<'_>) -> Result<GatheredRecords, Refusal> {
        let places = self.places.unwrap_or(USUAL_PLACES);
        if places == 0 {
            refuse!(InvalidValue, "a list needs a place", Input::Places.give("1 or more"));
        }
        let book = RecordBook::new(all.chosen.people(), all.set_ups, places.into());
        Ok(GatheredRecords { book, seasons: Vec::new() })
    }

    fn add(&self, gathered: &mut GatheredRecords, season: &Figures<'_>, all: &AllSeasons<'_>) {
        gathered.book.add(season);
        gathered.seasons.push(SeasonNotes {
            id: season.season_id,
            name: season.season_name().into(),
            is_over: is_over(season),
            known_by_totals: reports::known_by_totals(season),
            lacks_a_champion: season.season.is_history() && season.season.titles.is_empty(),
            champions: champions(season, all.chosen),
            honor_scores: honor_scores(season, all.chosen),
        });
    }

    fn document(&self, GatheredRecords { book, seasons }: GatheredRecords, all: &AllSeasons<'_>) -> Document {
        let mut data = Table::new(COLUMNS);
        let mut document = Document::new("All-time records").subtitle(&all.chosen.league.name);
        let champions = seasons.iter().rev().flat_map(|season| &season.champions);
        let champions = table_of(&["season", "title", "team", "won", "result"], champions, &mut data);
        document.blocks.extend(headed("Champions", champions.without_blank("won")));
        for lists in book.lists().chunk_by(|a, b| a.field == b.field) {
            document.push(Block::Heading(lists[0].field.title()));
            let tables = lists.iter().map(|list| list_table(list, &seasons, all, &mut data));
            document.push(Block::Abreast(2, tables.collect()));
        }
        let honors = seasons.iter().flat_map(|season| &season.honor_scores);
        let honors = table_of(&["bowler", "score", "season", "week"], honors, &mut data);
        document.blocks.extend(headed("Honor scores", honors));
        document.push(Block::Text(if data.rows.is_empty() { "Nothing is on record yet.".into() } else { format!("A bowler is on each list once. An average needs {BOOK_GAMES} games, and the season's minimum.") }));
        let untitled = seasons.iter().filter(|season| season.lacks_a_champion).map(|season| &season.name);
        let by_totals = seasons.iter().filter_map(|season| season.known_by_totals.as_ref());
        document.caveats.extend(caveat("Only the highs that were brought in are known for", by_totals));
        document.caveats.extend(caveat("No champion is on record for", untitled));
        Document { data: Some(data), ..document }.with_caveats_shown()
    }
}

/// Returns a cell with the record holder's name. It has a link only if the holder has a page in the chosen
/// season.
fn name_cell(holder: Winner, (id, season): (SeasonId, &Season), chosen: &Figures<'_>) -> Cell {
    match holder {
        Winner::Team(team) if id == chosen.season_id => team_cell(chosen, team),
        Winner::Team(team) => season.team_name(team).into(),
        Winner::Bowler(bowler) => {
            let has_a_page = chosen.people().get(bowler).is_some_and(|it| chosen.season.has_member(it));
            Cell::from(chosen.name(bowler)).link(has_a_page.then_some(Link::Bowler(bowler)))
        }
    }
}

/// Returns the rows as a table for people, and also adds them to `data`.
fn table_of<'r>(columns: &[&str], rows: impl Iterator<Item = &'r RecordRow>, data: &mut Table) -> Table {
    let mut table = Table::new(columns);
    for row in rows {
        table.push(row.for_people.clone());
        data.push(row.data.clone());
    }
    table
}

/// Returns one record list as a table for people, and also adds its rows to `data`.
fn list_table(list: &RecordList, seasons: &[SeasonNotes], all: &AllSeasons<'_>, data: &mut Table) -> Table {
    let RecordList { award, field, records } = list;
    let figure = if award.is_a_high() { "pins:" } else { "average:" };
    let mut table = Table::new(["place:", "name:", "when:", figure]).caption(award.title());
    let class = if let AwardCompetitors::Class(class) = field { class.as_ref() } else { None };
    for record @ AllTimeRecord { place, holder, award_score, date, .. } in records {
        let notes = &seasons[record.season];
        let season = &all.set_ups[record.season];
        let name = name_cell(*holder, (notes.id, season), all.chosen);
        let note = note(*award, record, season, notes.is_over, all.chosen.season);
        let when = date.map_or(notes.name.clone(), |date| all.chosen.league.region.date(date));
        let when = note.iter().fold(when, |when, note| format!("{when}, {note}"));
        table.push(row![*place, name.clone(), when, award_score.value()]);
        let what = row![award.name(), holder.kind(), class, *place, name, award_score.value()];
        data.push([what, row![&notes.name, record.week(), *date, note]].concat());
    }
    table
}

/// Returns a note on why a record is not directly comparable with the others, such as a different number of
/// games or bowlers.
fn note(
    award: Award,
    record: &AllTimeRecord,
    season: &Season,
    is_over: bool,
    chosen: &Season,
) -> Option<String> {
    let week = match record.award_score {
        AwardScore::Pins(_, week) => week,
        AwardScore::Average(tally) | AwardScore::Improved { to: tally, .. } => {
            let so_far = if is_over { "" } else { " so far" };
            return Some(format!("{}{so_far}", counted(tally.games, "game")));
        }
    };
    let rules = season.rules_in(week.unwrap_or(Week::FIRST));
    let usual = chosen.latest_rules();
    let is_a_series = matches!(award, Award::Series | Award::HandicapSeries);
    match record.holder {
        _ if season.is_history() || chosen.is_history() => None,
        Winner::Team(_) if rules.team_size != usual.team_size => Some(counted(rules.team_size, "bowler")),
        _ => (is_a_series && rules.games != usual.games).then(|| counted(rules.games, "game")),
    }
}

fn champions(season: &Figures<'_>, chosen: &Figures<'_>) -> Vec<RecordRow> {
    let mut rows = Vec::new();
    for race in races(season).iter().rev().filter(|race| is_settled(race, season)) {
        let title = title_name(season, race);
        let record = if race.segment.is_none() && race.division.is_none() { "champion" } else { "title" };
        for standing in &race.teams {
            let name = name_cell(Winner::Team(standing.team.id), (season.season_id, season.season), chosen);
            let won = if standing.outcome != Default::default() { Some(standing.outcome.won) } else { None };
            let for_people = row![season.season_name(), &title, name.clone(), won, race.result()];
            let what = row![record, "team", Value::Blank, 1, name, won, season.season_name()];
            let note = format!("{title}: {}", race.result());
            rows.push(RecordRow {
                for_people,
                data: [what, row![Value::Blank, Value::Blank, note]].concat(),
            });
        }
    }
    rows
}

fn honor_scores(season: &Figures<'_>, chosen: &Figures<'_>) -> Vec<RecordRow> {
    let mut rows = Vec::new();
    for honor in eligibility::honor_scores(season, Week::LAST) {
        let name = name_cell(Winner::Bowler(honor.bowler), (season.season_id, season.season), chosen);
        let for_people = row![name.clone(), honor.pins, season.season_name(), honor.week];
        let what = row![honor.name(), "bowler", Value::Blank, Value::Blank, name, honor.pins];
        let when = row![season.season_name(), honor.week, season.season.date(honor.week)];
        rows.push(RecordRow { for_people, data: [what, when].concat() });
    }
    rows
}

/// Returns whether a title has been decided. A tie becomes final once the season is closed.
fn is_settled(race: &TitleRace<'_>, season: &Figures<'_>) -> bool {
    match race.state {
        RaceState::Won | RaceState::Decided(_) | RaceState::WonThePlayoff => true,
        RaceState::Tied => season.season.is_closed(),
        RaceState::NotBegun | RaceState::UnderWay | RaceState::ToBePlayedOff => false,
    }
}

fn headed(heading: &str, table: Table) -> Vec<Block> {
    if table.rows.is_empty() { Vec::new() } else { vec![Block::Heading(heading.into()), table.into()] }
}

fn is_over(figures: &Figures<'_>) -> bool {
    let is_bowled = figures.season.last_regular_week().is_some_and(|last| tonight::is_bowled(figures, last));
    figures.season.is_history() || figures.season.is_closed() || is_bowled
}
