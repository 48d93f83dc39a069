//! Search engines are asked to stay away, until the secretary says otherwise.

use std::fs;

use super::*;

on_both_engines!(pages_are_noindex_until_the_secretary_asks);

const TAG: &str = r#"<meta name="robots" content="noindex">"#;

fn pages_are_noindex_until_the_secretary_asks(db: Db) {
    let Service { admin, server, db, .. } = &Service::on(db);
    admin.send("PUT", &at("public"), "").ok();
    let is_kept_out = |client: &Client, path: &str| {
        let page = client.get(&format!("/leagues/Monday Doubles{path}"));
        assert_eq!(page.status, 200);
        assert_eq!(page.text().contains(TAG), page.header("x-robots-tag") == "noindex");
        page.text().contains(TAG)
    };
    let saved_is_kept_out = || {
        db.run("publish site");
        fs::read_to_string(db.dir().join("site/averages.html")).unwrap().contains(TAG)
    };
    let public = &server.anonymous();
    assert!(is_kept_out(public, "/averages") && saved_is_kept_out());

    db.run("account allow-indexing");
    assert!(!is_kept_out(public, "/averages") && !saved_is_kept_out());
    assert!(is_kept_out(public, "/averages?as_of=2") && is_kept_out(admin, "/office"));
    for address in ["/yearbook", "/leagues/Monday Doubles/print/standings", &at("averages")] {
        assert_eq!(public.get(address).header("x-robots-tag"), "noindex", "{address}");
    }

    admin.send("DELETE", &at("indexing"), "").ok();
    assert!(is_kept_out(public, "/averages") && saved_is_kept_out());
}
