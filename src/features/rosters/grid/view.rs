//! Draws the roster grid's groups and rows. `roster.js` copies the empty ones to make room for more.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{
    AVERAGE, CARD, CLASS, DIVISION, GROUP, GridLine, GroupKind, IS_SAME_PERSON, MEMBER_ID, NAME, PERSONAL,
    ROW, RosterGrid, RosterGridRow, RosterGroup, TEAM_DIVISION, TEAM_NAME, TEAM_NUMBER, cards,
};
use crate::{
    league::{NameOrder, PersonalDetails, Refusal, Week, names},
    projections::Figures,
    ui::{Urls, advice::Adviser},
};

/// A roster that is still empty offers this many rows or teams, for a browser that runs no script.
const FIRST_EMPTY_TEAMS: usize = 2;
const FIRST_EMPTY_SINGLES: usize = 8;

pub(super) struct RosterGridView<'a> {
    pub figures: &'a Figures<'a>,
    pub urls: &'a Urls,
    pub week: Week,
    pub has_cards: bool,
    pub shown: &'a RosterGrid,
    pub grid: &'a RosterGrid,
    pub refusals: &'a [Refusal],
    /// The name of the bowler whom a link came to change.
    pub wanted: Option<&'a str>,
}

impl RosterGridView<'_> {
    pub fn markup(&self) -> Markup {
        let groups = &self.grid.groups;
        let has_teams = groups.iter().any(RosterGroup::is_a_team);
        let empty_teams = match (self.grid.is_singles(), has_teams) {
            (true, _) => 0,
            (false, true) => 1,
            (false, false) => FIRST_EMPTY_TEAMS,
        };
        let numbered = || groups.iter().enumerate();
        html! {
            div.roster-groups.singles[self.grid.is_singles()].with-cards[self.has_cards] {
                @for (index, group) in numbered().filter(|(_, group)| group.kind != GroupKind::Substitutes) {
                    (self.group(index, group))
                }
                @for more in 0..empty_teams {
                    (self.group(groups.len() + more, &RosterGroup::empty(GroupKind::NewTeam)))
                }
                @for (index, group) in numbered().filter(|(_, group)| group.kind == GroupKind::Substitutes) {
                    (self.group(index, group))
                }
            }
            (self.suggestions())
        }
    }

    fn group(&self, index: usize, group: &RosterGroup) -> Markup {
        let team_size = usize::from(self.figures.season.rules_in(self.week).team_size);
        let least_rows = match group.kind {
            GroupKind::Team(_) | GroupKind::NewTeam => team_size,
            GroupKind::Singles => FIRST_EMPTY_SINGLES,
            GroupKind::Substitutes => 0,
        };
        let bowlers = group.rows.iter().filter(|row| !row.name.is_empty()).count();
        let empty = RosterGridRow::default();
        let line = GridLine { group: index, row: None };
        html! {
            section.card.roster-group data-kind=(group.kind.text()) data-lineup=[group.is_a_team().then_some(team_size)] {
                input type="hidden" name=(GROUP) value=(group.kind.text());
                @match group.kind {
                    GroupKind::Singles => h2 { "Bowlers" },
                    GroupKind::Substitutes => h2 { "Substitutes" },
                    _ => (self.team_heading(line, group)),
                }
                (self.mistakes(line))
                @if group.is_a_team() && bowlers > team_size + 1 {
                    p.notice.warn { (bowlers) " bowlers, for a lineup of " (team_size) ". Is one of these a team's name?" }
                }
                div.roster-columns aria-hidden="true" {
                    span.roster-name { "Bowler" } span { "Book avg." } span { "Class" } span { "Member no." }
                    @if group.kind == GroupKind::Singles { span { "Division" } }
                    @if self.has_cards { span { "Card" } }
                }
                ol.roster-rows {
                    @for row in 0..least_rows.max(group.rows.len() + 1) {
                        (self.row(GridLine { row: Some(row), ..line }, group, group.rows.get(row).unwrap_or(&empty)))
                    }
                }
            }
        }
    }

    fn team_heading(&self, line: GridLine, group: &RosterGroup) -> Markup {
        html! {
            div.roster-team {
                input.roster-number name=(TEAM_NUMBER) value=(group.number) aria-label="Team number" placeholder="No."
                    inputmode="numeric" readonly[group.kind != GroupKind::NewTeam] aria-invalid=[self.invalid(line, TEAM_NUMBER)];
                input.roster-team-name name=(TEAM_NAME) value=(group.name) aria-label="Team name" placeholder="Add a team"
                    aria-invalid=[self.invalid(line, TEAM_NAME)];
                input name=(TEAM_DIVISION) value=(group.division) aria-label="Division" placeholder="Division"
                    list="roster-divisions" aria-invalid=[self.invalid(line, TEAM_DIVISION)];
            }
        }
    }

    fn row(&self, line: GridLine, group: &RosterGroup, row: &RosterGridRow) -> Markup {
        let before = row.id.and_then(|id| self.shown.row_of(id)).map(|(_, before)| before);
        let shown_name = before.map(|before| before.name.as_str());
        let placeholder = shown_name.map_or("Add a bowler".into(), |name| format!("Leaving: {name}"));
        let is_wanted =
            self.wanted.is_some_and(|name| names::person_key(name) == names::person_key(&row.name));
        let is_asked = row.is_same_person.is_some() || self.invalid(line, IS_SAME_PERSON).is_some();
        html! {
            li.roster-row {
                input type="hidden" name=(ROW) value=[row.id];
                @if row.personal != PersonalDetails::default() {
                    input type="hidden" name=(PERSONAL) value=(serde_json::to_string(&row.personal).unwrap_or_default());
                }
                input.roster-name name=(NAME) value=(row.name) aria-label="Bowler" placeholder=(placeholder)
                    list="roster-names" aria-invalid=[self.invalid(line, NAME)];
                input.roster-cell name=(AVERAGE) value=(row.average) aria-label="Book average" placeholder="Avg."
                    inputmode="numeric" autofocus[is_wanted] aria-invalid=[self.invalid(line, AVERAGE)];
                input.roster-cell name=(CLASS) value=(row.class) aria-label="Class" placeholder="Class"
                    list="roster-classes" aria-invalid=[self.invalid(line, CLASS)];
                input.roster-cell name=(MEMBER_ID) value=(row.member_id) aria-label="Member number" placeholder="Member no."
                    aria-invalid=[self.invalid(line, MEMBER_ID)];
                @if group.kind == GroupKind::Singles {
                    input.roster-cell name=(DIVISION) value=(row.division) aria-label="Division" placeholder="Division"
                        list="roster-divisions" aria-invalid=[self.invalid(line, DIVISION)];
                }
                @if self.has_cards { (cards::cell(row, before, self.invalid(line, CARD))) }
                span.roster-tools hidden {
                    @if group.is_a_team() {
                        button.quiet type="button" data-does="up" tabindex="-1" aria-label="Move up the lineup" { "↑" }
                    }
                    button.quiet type="button" data-does="remove" tabindex="-1" aria-label="Take off the roster" { "×" }
                }
                (self.mistakes(line))
                @if is_asked {
                    select.roster-question name=(IS_SAME_PERSON) aria-label="Is this the same person?" aria-invalid=[self.invalid(line, IS_SAME_PERSON)] {
                        option value="" { "Choose…" }
                        option value="true" selected[row.is_same_person == Some(true)] { "The same person, who keeps their scores" }
                        option value="false" selected[row.is_same_person == Some(false)] { "Someone else, and " (shown_name.unwrap_or_default()) " leaves" }
                    }
                }
            }
        }
    }

    fn invalid(&self, line: GridLine, field: &str) -> Option<&'static str> {
        let cell = line.cell(field);
        self.refusals.iter().any(|refusal| refusal.place.as_deref() == Some(&cell)).then_some("true")
    }

    fn mistakes(&self, line: GridLine) -> Markup {
        let is_here = |refusal: &&Refusal| {
            refusal
                .place
                .as_ref()
                .is_some_and(|place| place.line() == Some(line.group) && place.column == line.row)
        };
        html! {
            @for refusal in self.refusals.iter().filter(is_here) {
                p.error { (Adviser::in_league(self.urls).tell(refusal)) }
            }
        }
    }

    fn suggestions(&self) -> Markup {
        let people = self.figures.people();
        let labels = people.labels(NameOrder::AsEntered);
        let bowlers: BTreeSet<_> =
            people.iter().filter(|it| !it.erased).filter_map(|it| labels.get(&it.id)).collect();
        let classes: BTreeSet<_> = self.grid.rows().map(|(_, row)| &row.class).collect();
        let of_rows = self.grid.rows().map(|(_, row)| &row.division);
        let divisions: BTreeSet<_> =
            self.grid.groups.iter().map(|group| &group.division).chain(of_rows).collect();
        html! {
            @for (id, names) in [("roster-names", bowlers), ("roster-classes", classes), ("roster-divisions", divisions)] {
                datalist id=(id) { @for name in names.iter().filter(|name| !name.is_empty()) { option value=(name) {} } }
            }
        }
    }
}
