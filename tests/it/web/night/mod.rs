//! League night over HTTP, as a phone without scripts would send it. The league is made up.

mod keypad;
mod tonight;
mod walk;

use chrono::{Local, NaiveDate, TimeDelta};

use super::office::pages::{Form, forms, links, words};
use crate::support::{Client, Db, Reply, Server};

const OWLS: [&str; 4] = ["Ann Lee", "Bo Ito", "Cy Novak", "Di Silva"];
const LARKS: [&str; 4] = ["Fay Lund", "Gus Reed", "Hal Moss", "Ida Park"];
const SUBSTITUTE: &str = "Ed Price";

fn in_days(days: i64) -> NaiveDate {
    Local::now().date_naive() + TimeDelta::days(days)
}

/// Two teams of four that bowl two games a night, on nights that are so many days from today.
fn league(nights: &[i64]) -> Db {
    let db = Db::sqlite();
    db.run("league start Fours Winter --team-size 4 --games 2 --set average.established_after=2");
    let mut roster = format!("team,bowler,entering_average\n,{SUBSTITUTE},150\n");
    for (team, bowlers) in [("Owls", OWLS), ("Larks", LARKS)] {
        roster.extend(bowlers.map(|bowler| format!("{team},{bowler},150\n")));
    }
    db.run(&format!("import roster {}", db.file("roster.csv", roster)));
    let mut schedule = "week,date,team_a,team_b,lanes\n".to_owned();
    for (week, &days) in (1..).zip(nights) {
        schedule += &format!("{week},{},Owls,Larks,{}-{}\n", in_days(days), 2 * week - 1, 2 * week);
    }
    db.run(&format!("import schedule {}", db.file("schedule.csv", schedule)));
    db
}

/// One signed-in browser tab.
struct Phone {
    client: Client,
    page: Reply,
    _server: Server,
}

impl Phone {
    fn of(db: &Db, role: &str) -> Self {
        let (token, server) = (db.account("Sam", role), db.serve());
        let client = server.client(&token);
        Self { page: client.get("/leagues/Fours"), client, _server: server }
    }

    fn arrive(&mut self, reply: Reply) {
        self.page = if reply.status == 303 { self.client.get(reply.header("location")) } else { reply };
    }

    fn open(&mut self, path: &str) -> &mut Self {
        self.arrive(self.client.get(&format!("/leagues/Fours{path}")));
        self
    }

    #[track_caller]
    fn address_of(&self, text: &str) -> String {
        let found = links(&self.page).into_iter().find(|(own, _)| own.starts_with(text));
        found.unwrap_or_else(|| panic!("no link {text:?} in: {}", self.words())).1
    }

    #[track_caller]
    fn follow(&mut self, text: &str) -> &mut Self {
        self.arrive(self.client.get(&self.address_of(text)));
        self
    }

    fn words(&self) -> String {
        words(&self.page)
    }

    /// The keypad's heading, as in `Ann Lee Frame 1, ball 2`.
    fn up(&self) -> String {
        let html = self.page.text();
        let heading = html.split_once("<h2 id=\"up\"").and_then(|(_, rest)| rest.split_once("</h2>"));
        let heading = heading.unwrap_or_else(|| panic!("no keypad in: {}", self.words())).0;
        heading.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect()
    }

    fn forms(&self, action: &str) -> Vec<Form> {
        let mut forms = forms(&self.page);
        forms.retain(|form| form.action.contains(&format!("/lanes/{action}")));
        forms
    }

    #[track_caller]
    fn press(&mut self, action: &str, mark: &str) -> &mut Self {
        let form = self.forms(action).into_iter().next();
        let mut form = form.unwrap_or_else(|| panic!("no {action} button in: {}", self.words()));
        form.values.push(("mark".into(), mark.into()));
        self.arrive(form.send(&self.client));
        self
    }

    #[track_caller]
    fn roll(&mut self, marks: &str) -> &mut Self {
        for mark in marks.split(' ') {
            self.press("ball", mark);
        }
        self
    }

    #[track_caller]
    fn undo(&mut self) -> &mut Self {
        self.press("undo", "")
    }

    /// Taps the line of a position, from 1, and sends whatever else is in `query` with it.
    fn tap_line(&mut self, position: usize, query: &str) -> &mut Self {
        let is_it = |address: &String| address.contains(&format!("position={position}"));
        let line = links(&self.page).into_iter().map(|(_, address)| address).rfind(is_it).unwrap();
        self.arrive(self.client.get(&format!("{line}{query}")));
        self
    }

    fn put_in(&mut self, position: usize, name: &str) -> &mut Self {
        self.tap_line(position, &format!("&substitute={name}"))
    }

    /// The names on the score sheet, in order.
    fn lineup(&self) -> Vec<String> {
        let html = self.page.text();
        let sheet = html.split_once("class=\"score-sheet\"").unwrap().1;
        let names = sheet.split("class=\"bowler\">").skip(1);
        names.map(|rest| rest.split_once('<').unwrap().0.to_owned()).collect()
    }
}
