//! Times every operation and every page, with its peak memory, in a league of the usual size and in one of ten times it.
//!
//! An operation runs as its example in the help has it, and a write is a dry run. An example that doesn't fit a season
//! that is nearly over is tried on one that has just begun, and `adapted` lists those that need something else. A row
//! says so if its operation was refused all the same.

mod adapted;
mod api;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/it/standings_sheets/league.rs"]
mod bls_league;
mod example_league;
mod examples;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/it/standings_sheets/pdf.rs"]
mod pdf;

use std::collections::{BTreeSet, HashMap, VecDeque};

use example_league::{ExampleLeague, Stage};
use examples::Example;

use crate::{
    database::{Engine, LEAGUE},
    measure::{Cost, attempt, milliseconds, row, target},
    season::TEAMS,
    server::ApiRequest,
};

const MOST_RATIO: f64 = 15.0;

struct BothSizes {
    large: ExampleLeague,
    usual: ExampleLeague,
}

/// The leagues of each stage, which are made when they are first needed.
struct Leagues<'e> {
    engine: &'e Engine,
    made: HashMap<Stage, BothSizes>,
}

impl Leagues<'_> {
    fn at(&mut self, stage: Stage) -> &BothSizes {
        self.made.entry(stage).or_insert_with(|| BothSizes {
            large: ExampleLeague::at(stage, self.engine, TEAMS * 10),
            usual: ExampleLeague::at(stage, self.engine, TEAMS),
        })
    }

    /// Prints the row for the first of `stages` at which the work is not refused, or else for the last.
    fn compare(&mut self, work: &str, stages: &[Stage], measure: impl Fn(&ExampleLeague) -> Cost) {
        for stage in stages {
            let leagues = self.at(*stage);
            let usual = measure(&leagues.usual);
            if usual.is_done || Some(stage) == stages.last() {
                let when = if *stage == Stage::Young { ", in week 5" } else { "" };
                return print_row(&format!("{work}{when}"), &measure(&leagues.large), &usual);
            }
        }
    }
}

pub fn everything(engine: &Engine) {
    let mut leagues = Leagues { engine, made: HashMap::new() };
    let (_, document) =
        leagues.at(Stage::Late).usual.server.cost_of(&ApiRequest::get("/api/v1/openapi.json"));
    let openapi = serde_json::from_slice(&document).unwrap();
    for mut example in examples::all() {
        let mut stages = vec![Stage::Late, Stage::Young];
        if let Some(adapted) = adapted::of(&example.name) {
            stages = vec![adapted.stage];
            if let Some(arguments) = adapted.arguments {
                example.arguments = shlex::split(arguments).unwrap();
            }
        }
        leagues
            .compare(&format!("`{}`", example.name), &stages, |league| on_the_command_line(&example, league));
        if api::request_for(&example, &openapi, &leagues.at(Stage::Late).usual).is_some() {
            leagues.compare(&format!("`{}` through the API", example.name), &stages, |league| {
                league.server.cost_of(&api::request_for(&example, &openapi, league).unwrap()).0
            });
        }
    }
    let late = leagues.at(Stage::Late);
    let large_pages = pages(&late.large);
    for (kind, usual) in pages(&late.usual) {
        if let Some((_, large)) = large_pages.iter().find(|(other, _)| *other == kind) {
            print_row(&format!("The page `{kind}`"), large, &usual);
        }
    }
}

fn print_row(work: &str, large: &Cost, usual: &Cost) {
    let told = |cost: &Cost| {
        format!(
            "{}, {} MB{}",
            milliseconds(cost.time),
            cost.megabytes,
            if cost.is_done { "" } else { ", refused" }
        )
    };
    let ratio = large.time.div_duration_f64(usual.time);
    row(
        work,
        &told(large),
        &told(usual),
        &format!("{ratio:.1}×"),
        &target(&format!("at most {MOST_RATIO}×"), ratio <= MOST_RATIO),
    );
}

fn on_the_command_line(example: &Example, league: &ExampleLeague) -> Cost {
    let mut pinfall = league.pinfall(&example.name);
    pinfall.args(league.arguments_for(example));
    if example.is_a_write {
        pinfall.args(
            ["--dry-run", "--yes"].iter().filter(|flag| !example.arguments.iter().any(|it| it == *flag)),
        );
    }
    attempt(&pinfall)
}

/// Follows the links from the league's pages as an administrator, and returns the cost of the first page of each kind.
fn pages(league: &ExampleLeague) -> Vec<(String, Cost)> {
    let mut waiting = VecDeque::from(["", "/office"].map(|path| format!("/leagues/{LEAGUE}{path}")));
    let mut seen = BTreeSet::new();
    let mut costs = Vec::new();
    while let Some(path) = waiting.pop_front() {
        let kind = kind_of_page(&path);
        if !seen.insert(kind.clone()) {
            continue;
        }
        let (cost, reply) = league.server.cost_of(&ApiRequest::get(&path));
        costs.push((kind, cost));
        for link in String::from_utf8_lossy(&reply).split("href=\"").skip(1) {
            let address = link.split(['"', '#']).next().unwrap();
            if address.starts_with("/leagues/") {
                waiting.push_back(address.replace("&amp;", "&"));
            }
        }
    }
    costs
}

/// Returns a page's path within its league, with `N` for each id, and with the format of a download.
fn kind_of_page(address: &str) -> String {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let parts = path
        .split('/')
        .skip(3)
        .map(|part| if part.contains(|it: char| it.is_ascii_digit()) { "N" } else { part });
    let format = query.split('&').find(|pair| pair.starts_with("format="));
    format!(
        "/{}{}",
        parts.collect::<Vec<_>>().join("/"),
        format.map(|pair| format!("?{pair}")).unwrap_or_default()
    )
}
