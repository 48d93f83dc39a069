use std::{
    collections::BTreeMap,
    fs,
    io::{Cursor, read_to_string},
    path::Path,
};

use super::*;

fn pages_in(folder: &Path) -> BTreeMap<String, String> {
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let pages = names.filter(|name| name.ends_with(".html"));
    pages.map(|name| (name.clone(), fs::read_to_string(folder.join(name)).unwrap())).collect()
}

#[test]
fn every_link_of_a_saved_site_leads_to_one_of_its_own_files() {
    let db = Db::sqlite();
    league(&db);
    db.run("publish site");
    let folder = db.dir().join("site");
    let pages = pages_in(&folder);
    for (name, html) in &pages {
        assert_fit_for_the_public(name, html);
        assert!(!html.contains("<form") && !html.contains("Nothing to show"), "{name}: {html}");
        for address in addresses(html) {
            let (file, anchor) = address.split_once('#').unwrap_or((&address, "main"));
            let file = if file.is_empty() { name } else { file };
            assert!(
                Path::new(file).is_relative() && folder.join(file).is_file(),
                "{name} links to {address}"
            );
            assert!(
                pages.get(file).is_none_or(|html| html.contains(&format!("id=\"{anchor}\""))),
                "{address}"
            );
        }
    }
    let kinds = "index standings-week-1 recap-week-1 schedule averages leaders team- bowler- games- why-average why-match";
    for kind in kinds.split(' ') {
        assert!(pages.keys().any(|name| name.starts_with(kind)), "there is no {kind}");
    }
    assert!(pages["recap-week-1.html"].contains(">241<"));
}

#[test]
fn saving_again_replaces_the_earlier_pages_and_no_one_elses() {
    let db = Db::sqlite();
    league(&db);
    let folder = db.dir().join("site");
    db.run("publish site");
    db.file("site/news.html", "ours");
    db.run("publish site --as-of 1");
    let names: Vec<_> = pages_in(&folder).into_keys().collect();
    let kept = "averages index leaders look-up news outlook recap records rules schedule standings targets";
    assert_eq!(names, Vec::from_iter(kept.split(' ').map(|name| format!("{name}.html"))));

    let is_a_calendar = |file: fs::DirEntry| file.path().extension().is_some_and(|it| it == "ics");
    assert!(!fs::read_dir(&folder).unwrap().flatten().any(is_a_calendar));

    db.file("index.html", "the center's own page");
    assert!(db.refused("publish .").contains("index.html already exists"));
    assert_eq!(Vec::from_iter(pages_in(db.dir()).into_values()), ["the center's own page"]);
}

#[test]
fn the_secretary_downloads_the_same_pages_as_a_zip() {
    let db = Db::sqlite();
    public_league(&db);
    db.run("publish site");
    let token = db.account("Sam", "secretary");
    let server = db.serve();
    assert_eq!(server.anonymous().get(&format!("{HOME}/publish")).status, 303);

    let link = address_with(&page(&server.client(&token), &format!("{HOME}/print")), "/publish");
    let mut zip = zip::ZipArchive::new(Cursor::new(server.client(&token).get(&link).body)).unwrap();
    for (name, html) in pages_in(&db.dir().join("site")) {
        assert_eq!(read_to_string(zip.by_name(&name).unwrap()).unwrap(), html, "{name}");
    }
    assert!(zip.by_name("assets/site.css").is_ok());
}
