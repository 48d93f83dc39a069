//! The page for choosing what the standings sheet shows, with a preview.

use axum::{
    extract::Query as QueryString,
    response::{IntoResponse, Response},
};
use clap::ValueEnum;
use maud::html;
use serde_json::json;
use uuid::Uuid;

use crate::{
    app::Result,
    features::{
        office::task_page::confirm_receipt,
        standings::{SheetChoices, StandingsSheet},
    },
    forms::{Control, Field, Options, Typed, singles},
    league::{NameOrder, Printing, SheetPart},
    ui::{
        Download, Managing, PageResult, Visit, blocks,
        form::Form,
        office::{heading, page, plain_urls, present, read_context},
    },
};

const TITLE: &str = "Choose what the standings sheet shows";
const LANE_WEEKS: &str = "lane_weeks";
/// The groups of checkboxes. Each has its field name, its heading, and the first sheet part that belongs to it.
const GROUPS: [(&str, &str, SheetPart); 3] = [
    ("sections", "Sections", SheetPart::Results),
    ("teams", "In the standings", SheetPart::Percent),
    ("bowlers", "In the rosters", SheetPart::PinsAndGames),
];

/// Shows the form and a preview. If the request carries the form's answers, the preview uses them.
pub async fn show(
    Managing(visit): Managing,
    QueryString(download): QueryString<Download>,
    typed: Typed,
) -> PageResult<Response> {
    let mut form = form(&present(&visit).await?.state().league.printing);
    let choices = match typed.get(LANE_WEEKS) {
        Some(_) => {
            read(&mut form, &typed).or_else(|error| form.refuse(error).map(|()| SheetChoices::default()))?
        }
        None => SheetChoices::default(),
    };
    preview(&visit, &form, choices, download).await
}

pub async fn submit(Managing(visit): Managing, typed: Typed) -> PageResult<Response> {
    let mut form = form(&Printing::default());
    let saving = async {
        let request = visit.request(typed.command_id().unwrap_or_else(Uuid::now_v7));
        visit.app.run(request, read(&mut form, &typed)?).await
    };
    match saving.await {
        Ok(receipt) => Ok(confirm_receipt(&plain_urls(&visit).page("/office/sheet"), &receipt)),
        Err(error) => {
            form.refuse(error)?;
            preview(&visit, &form, SheetChoices::default(), Download::default()).await
        }
    }
}

async fn preview(
    visit: &Visit,
    form: &Form,
    choices: SheetChoices,
    download: Download,
) -> PageResult<Response> {
    let sheet = visit.app.ask(&read_context(visit), &StandingsSheet { week: None, choices }).await?;
    if download.format.is_some() {
        return download.of(sheet, "standings-sheet-preview");
    }
    let urls = plain_urls(visit);
    let fields = singles::fields_for(present(visit).await?.figures(), form.fields.clone());
    let body = html! {
        (heading(&urls, None, TITLE, "The league keeps your choice, from season to season."))
        form.card.questions method="post" action=(urls.page("/office/sheet")) {
            (form.refusals(Some(&urls))) (Typed::default().command_id_field())
            @for (name, value) in urls.carried() { input type="hidden" name=(name) value=(value); }
            div.fields.parts { @for field in &fields { (field) } }
            p.actions {
                button.primary { "Save" }
                button formmethod="get" formaction={ (urls.bare("/office/sheet")) "#preview" } { "Preview" }
                button formmethod="get" name="format" value="pdf" { "Preview as a PDF" }
            }
        }
        h2 #preview { "Preview" }
        p.hint { "Nothing is kept until you save. " (sheet.title) " · " (sheet.subtitles.join(" · ")) }
        (blocks(&sheet, &urls))
    };
    Ok((form.status, page(visit, TITLE, body)).into_response())
}

fn form(printing: &Printing) -> Form {
    let ticks = |(index, &(name, label, first)): (usize, &(&str, &str, SheetPart))| {
        let is_in_it =
            |part: &&SheetPart| **part >= first && GROUPS.get(index + 1).is_none_or(|next| **part < next.2);
        let parts: Vec<_> = SheetPart::value_variants().iter().filter(is_in_it).copied().collect();
        let shown = parts.iter().filter(|&&part| printing.shows(part)).map(name_of);
        Field::new(name, label, Control::Ticks(options(&parts))).current(shown).optional()
    };
    let mut fields: Vec<_> = GROUPS.iter().enumerate().map(ticks).collect();
    let weeks = Field::number(LANE_WEEKS, "Weeks of lanes", 1..=Printing::MOST_LANE_WEEKS.into());
    let names =
        Field::new("names", "Names, everywhere", Control::OneOf(options(NameOrder::value_variants())));
    fields.extend([weeks.value(printing.lane_weeks), names.value(name_of(&printing.names))]);
    Form::new(fields)
}

fn read(form: &mut Form, typed: &Typed) -> Result<SheetChoices> {
    let answers = form.read(typed)?;
    let is_ticked =
        |part: &&SheetPart| GROUPS.iter().any(|group| typed.all(group.0).any(|it| it == name_of(*part)));
    let (show, hide): (Vec<SheetPart>, Vec<SheetPart>) =
        SheetPart::value_variants().iter().partition(is_ticked);
    answers.with("show", json!(show)).with("hide", json!(hide)).parse()
}

fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn options(choices: &[impl ValueEnum]) -> Options {
    let values = choices.iter().filter_map(ValueEnum::to_possible_value);
    values
        .map(|it| (it.get_name().into(), it.get_help().map(ToString::to_string).unwrap_or_default()))
        .collect()
}
