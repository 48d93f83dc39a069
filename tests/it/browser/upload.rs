//! Uploading a sheet.

use super::Desk;

const HEADER: &str = "team,bowler,game1,game2";

#[test]
fn an_upload_shows_its_problems_by_row_and_is_settled_by_picking() {
    let Some(desk) = Desk::of_secretary() else { return };
    let (browser, db) = (&desk.browser, &desk.db);
    let rows = "Owls,Anne Lea,140,171\nOwls,<b>Gus</b>,200,190";
    desk.visit("/upload");
    browser.attach("#file", &db.file("first.csv", format!("{HEADER}\n{rows}\nLarks,Cy Novak,1500,170\n")));
    browser.sees(".remark[data-line='4']", "1500 is not a possible score");

    browser.attach("#file", &db.file("mended.csv", format!("{HEADER}\n{rows}\nLarks,Cy Novak,150,170\n")));
    browser.sees(".remark[data-line='4']", "fill in “Week”");
    browser.fill("#week", "1\n");
    browser.sees(".remark[data-line='2']", "no bowler named \"Anne Lea\"");
    browser.find("#upload:not([aria-busy]) #week[value='1']");
    assert!(!browser.text("main").contains("--"), "{}", browser.text("main"));
    browser.choose("#name-1", "Ann Lee");
    browser.find("#name-1 [label=Nearest] [selected]");
    browser.choose("#name-2", " new");
    browser.find("#confirm:enabled");
    assert_eq!(desk.entries(), 3);
    browser.click("#confirm");
    browser.find(".recorded");
    assert_eq!(desk.recap(1), ["Ann Lee 140 171", "<b>Gus</b> 200 190", "Cy Novak 150 170"]);

    browser.attach("#file", &db.file("second.csv", format!("week,{HEADER}\n1,Owls,Ann Lee,160,171\n")));
    browser.sees(".remark[data-line='2']", "recorded as 140, not 160");
    browser.sees("#confirmation", "Ann Lee average 155 165");
    browser.click("#confirm");
    browser.sees("#preview", "Say why");
    browser.fill("#reason", "Misread the sheet");
    browser.click("#confirm");
    browser.find(".recorded");
    assert_eq!(desk.recap(1)[0], "Ann Lee 160 171");
}
