use super::{
    Office,
    pages::{forms, link},
};
use crate::support::Db;

#[test]
fn every_page_and_form_refuses_a_stranger_a_scorer_and_another_leagues_secretary() {
    let office = Office::under_way(Db::sqlite());
    let scorer = office.server.client(&office.db.account("Sam", "scorer --team Owls"));
    office.db.run("league start Friday Winter");
    let rival = office.server.client(&office.db.account("Kim", "secretary --league Friday"));
    let nobody = office.server.anonymous();
    // A public league, so that it is the right that is lacking, and not sight of the league.
    let public = forms(&office.open("/office/officials")).remove(0).typing("public=true");
    assert_eq!(public.send(&office.client).status, 303);

    let mut pages = office.pages();
    let unlisted = ["/office", "/office/more", "/office/set-up", "/correct", "/history", "/history/4"];
    let unlisted = unlisted.map(|path| format!("{}{path}", office.league));
    for path in unlisted.into_iter().chain(["/new", "/restore", "/account?name=root"].map(String::from)) {
        pages.insert(path.clone(), forms(&office.client.get(&path)));
    }

    for (path, forms) in &pages {
        assert!(nobody.get(path).header("location").starts_with("/sign-in"), "{path}");
        assert_eq!([&scorer, &rival].map(|client| client.get(path).status), [403; 2], "{path}");
        for form in forms {
            let statuses = [&nobody, &scorer, &rival].map(|client| form.send(client).status);
            assert_eq!(statuses, [401, 403, 403], "{}", form.action);
        }
    }
    let download = link(&office.open("/office/safekeeping"), "Download the league");
    assert_eq!([&nobody, &scorer, &rival].map(|client| client.get(&download).status), [401, 403, 403]);
    assert_eq!(office.db.table("log --league Tuesday").len(), 4);
}
