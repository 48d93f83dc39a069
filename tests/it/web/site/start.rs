use std::{
    net::TcpListener,
    process::{Command, Stdio},
};

use super::*;
use crate::support::Server;

/// The program, with no browser to open.
fn program(db: &Db, arguments: &[&str], listen: &str) -> Command {
    let mut command = db.command(arguments);
    command.env("BROWSER", "no such browser").env("PINFALL_LISTEN", listen).stdin(Stdio::null());
    command
}

/// The page that a printed link leads to, with no password asked for.
fn follow(server: &Server, link: &str) -> String {
    let link = link.strip_prefix(&server.url).unwrap();
    assert!(page(&server.anonymous(), link).contains("data-send-at-once"));
    let used = post(&server.anonymous(), link, "");
    page(&server.anonymous().with_cookie_of(&used), used.header("location"))
}

#[test]
fn a_start_with_no_arguments_signs_its_owner_in_and_so_does_a_second() {
    let db = Db::sqlite();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut server = db.serve_by(program(&db, &[], &address));
    let link = server.link();
    assert!(follow(&server, &link).contains("Set up your first league"));

    league(&db);
    let second = program(&db, &[], &address).output().unwrap();
    let printed = String::from_utf8(second.stdout).unwrap();
    assert!(second.status.success() && printed.contains("already running"), "{printed}");
    assert!(follow(&server, printed.lines().last().unwrap()).contains("This week · &lt;script&gt;League"));
}

#[test]
fn once_the_founder_has_stepped_down_a_start_signs_nobody_in() {
    let db = Db::sqlite();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut server = db.serve_by(program(&db, &[], &address));
    let link = server.link().replace(&server.url, "");
    let founder = server.anonymous().with_cookie_of(&post(&server.anonymous(), &link, ""));
    league(&db);
    let invitation = db.run("account hand-over Nia --invite");
    let invitation = &invitation.trim()[invitation.find("/sign-in/link/").unwrap()..];
    post(&server.anonymous(), invitation, "password=lane+seven+oil&again=lane+seven+oil");
    let step_down = "panel=hand-over&account=Nia&agreed=true&step_down=true";
    assert_eq!(post(&founder, &format!("{HOME}/office/officials"), step_down).status, 303);
    let double_click = || String::from_utf8(program(&db, &[], &address).output().unwrap().stdout).unwrap();

    let printed = double_click();
    assert!(printed.contains("/sign-in?next=") && !printed.contains("/sign-in/link/"), "{printed}");
    db.run("account promote admin");
    assert!(follow(&server, double_click().lines().last().unwrap()).contains(">admin</span>"));
    // Nia is then the oldest account, and still not the one who set pinfall up.
    db.run("account remove admin");
    assert!(!double_click().contains("/sign-in/link/"));
}

#[test]
fn where_another_program_has_the_port_it_takes_a_free_one() {
    let (db, other) = (Db::sqlite(), TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = other.local_addr().unwrap().to_string();
    let mut server = db.serve_by(program(&db, &[], &taken));
    assert!(!server.url.ends_with(&taken));
    let link = server.link();
    assert!(follow(&server, &link).contains("Set up your first league"));
}

#[cfg(unix)]
#[test]
fn the_demo_is_public_and_leaves_nothing_behind() {
    let (db, scratch) = (Db::sqlite(), tempfile::tempdir().unwrap());
    let mut demo = program(&db, &["demo", "--listen", "127.0.0.1:0"], "");
    demo.env("TMPDIR", scratch.path());
    let mut server = db.serve_by(demo);
    let link = server.link();
    assert!(follow(&server, &link).contains("Enter scores"));
    let home = address_with(&page(&server.anonymous(), "/"), "/leagues/");
    assert!(page(&server.anonymous(), &home).contains("Alley Oops"));

    let files = || scratch.path().read_dir().unwrap().count();
    assert_eq!(files(), 1);
    server.stop();
    assert_eq!(files(), 0);
}
