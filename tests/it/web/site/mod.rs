//! The public pages, signing in, and the saved site, over HTTP. The league is made up, and every name in it
//! is markup.

mod figures;
mod following;
mod help;
mod pages;
mod saved;
mod sign_in;
mod start;
mod which_night;

use crate::support::{Client, Db, Reply};

const RULES: &str = r#"
league = "<script>League"
season = "<script>\"2026 & on"
team_size = 1
games = 2
"#;

const ROSTER: &str = r#"team,bowler,entering_average,member_id
<script>Owls,<script>Ann,150,SECRET-1
"""><script>Larks","""><script>Bo",180,SECRET-2
"#;

const SCHEDULE: &str = r#"week,date,team_a,team_b,lanes
1,2026-09-07,<script>Owls,"""><script>Larks",1-2
2,2026-09-14,<script>Owls,"""><script>Larks",1-2
3,2026-09-21,<script>Owls,"""><script>Larks",1-2
4,2026-09-28,<script>Owls,"""><script>Larks",1-2
"#;

const SCORES: &str = r#"week,team,bowler,game1,game2
1,<script>Owls,<script>Ann,141,X 7/ 9- X -8 8/ F6 X X X81
1,"""><script>Larks","""><script>Bo",200,a
2,<script>Owls,<script>Ann,133,144
2,"""><script>Larks","""><script>Bo",211,222
"#;

/// The league's address, by its name.
const HOME: &str = "/leagues/%3Cscript%3ELeague";

/// Private. Entry 4 has the scores, and entry 5 corrects Ann's first game from 141 to 241.
fn league(db: &Db) {
    db.run(&format!("league create {}", db.file("rules.toml", RULES)));
    for (sheet, text) in [("roster", ROSTER), ("schedule", SCHEDULE), ("scores", SCORES)] {
        db.run(&format!("import {sheet} {}", db.file("sheet.csv", text)));
    }
    db.run("correct game '<script>Ann' 241 --week 1 --game 1 --reason 'SECRET <script>reason'");
}

fn public_league(db: &Db) {
    league(db);
    db.run("account make-public");
}

/// Every address in an `href` or a `src`.
fn addresses(html: &str) -> Vec<String> {
    let values = [" href=\"", " src=\""].into_iter().flat_map(|name| html.split(name).skip(1));
    values.map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&")).collect()
}

#[track_caller]
fn address_with(html: &str, part: &str) -> String {
    let found = addresses(html).into_iter().find(|address| address.contains(part));
    found.unwrap_or_else(|| panic!("no link has {part} in\n{html}"))
}

#[track_caller]
fn page(client: &Client, address: &str) -> String {
    let reply = client.get(address.split('#').next().unwrap());
    assert_eq!(reply.status, 200, "{address}: {}", reply.text());
    reply.text()
}

fn post(client: &Client, address: &str, form: &str) -> Reply {
    client.with("content-type", "application/x-www-form-urlencoded").send("POST", address, form)
}

/// The only scripts are the program's own, and nothing private shows.
#[track_caller]
fn assert_fit_for_the_public(address: &str, html: &str) {
    for script in html.split("<script").skip(1) {
        let is_ours = [" defer src=\"", " type=\"module\" src=\""].iter().any(|own| script.starts_with(own));
        assert!(is_ours, "{address}: {html}");
    }
    assert!(!html.contains("SECRET"), "{address}: {html}");
}
