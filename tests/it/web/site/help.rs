//! Help, which is the manual.

use std::collections::BTreeSet;

use super::*;

#[test]
fn anyone_can_read_every_page_and_picture_that_help_links_to() {
    let db = Db::sqlite();
    league(&db);
    let server = db.serve();
    let mut unread = vec!["/help".to_owned()];
    let mut seen = BTreeSet::new();
    while let Some(address) = unread.pop() {
        let reply = server.anonymous().get(&address);
        assert_eq!(reply.status, 200, "{address}");
        if address.ends_with(".png") {
            assert_eq!(reply.header("content-type"), "image/png");
            continue;
        }
        for link in addresses(&reply.text()) {
            assert!(
                link.starts_with('/') || link.starts_with('#') || link.contains("://"),
                "{address}: {link}"
            );
            let page = link.split('#').next().unwrap().to_owned();
            if page.starts_with("/help") && seen.insert(page.clone()) {
                unread.push(page);
            }
        }
    }
    for wanted in ["/help/night", "/help/pictures/sheet.png", "/help/reference/rules"] {
        assert!(seen.contains(wanted), "no link leads to {wanted}");
    }
    for missing in ["/help/nothing", "/help/pictures/nothing.png", "/help/reference/"] {
        assert_eq!(server.anonymous().get(missing).status, 404, "{missing}");
    }
}

#[test]
fn a_page_links_to_its_own_part_of_the_guide() {
    let db = Db::sqlite();
    public_league(&db);
    let secretary = db.account("Sam", "secretary");
    let server = db.serve();
    let help_on =
        |client: &Client, path: &str| address_with(&page(client, &format!("{HOME}{path}")), "/help");
    let secretary = server.client(&secretary);
    for (path, part) in
        [("/office", "night"), ("/schedule", "schedule"), ("/history", "fixing"), ("/money", "money")]
    {
        assert_eq!(help_on(&secretary, path), format!("/help/{part}"));
    }
    assert_eq!(help_on(&server.anonymous(), "/schedule"), "/help/bowlers");
}
