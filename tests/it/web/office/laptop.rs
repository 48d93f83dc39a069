//! What once needed a terminal: backups, folders, setting a league aside, and letting phones in.

use std::{fs, net::TcpStream};

use super::{
    pages::{link, secret, words},
    *,
};

fn panel(page: &Reply, name: &str) -> Form {
    forms(page)
        .into_iter()
        .find(|form| form.value("panel") == name)
        .unwrap_or_else(|| panic!("no {name}: {}", words(page)))
}

/// The first path or address that a page spells out.
fn code(page: &Reply) -> String {
    page.text().split_once("<code class=\"secret\">").unwrap().1.split('<').next().unwrap().into()
}

#[track_caller]
fn assert_shows(page: &Reply, expected: &str) {
    assert!(words(page).contains(expected), "\"{expected}\" is not in: {}", words(page));
}

impl Office {
    fn press(&self, path: &str, name: &str, typing: &str) -> Reply {
        let reply = panel(&self.client.get(path), name).typing(typing).send(&self.client);
        if reply.status == 303 { follow(&self.client, &reply) } else { reply }
    }

    /// The page of a backup that is made now.
    fn back_up(&self) -> String {
        let file = code(&self.press("/backups", "back-up", ""));
        format!("/backups/go-back?file={}", file.rsplit(['/', '\\']).next().unwrap())
    }

    fn start_another(&self, league: &str) {
        let founded = form(&self.client.get("/new"))
            .typing(&format!("league={league}&season=Winter"))
            .send(&self.client);
        assert_eq!(founded.status, 303, "{}", words(&founded));
    }
}

#[test]
fn going_back_to_a_backup_changes_one_league_and_can_be_undone() {
    let office = Office::under_way(Db::sqlite());
    let (then, backup) = (office.db.run("export -"), office.back_up());
    office.db.run("roll 'Ada Okafor' X --week 2 --game 1");
    office.db.run("team add Wrens");
    let [kept, lost] = [("Kit", "Owls"), ("Lou", "Wrens")]
        .map(|(name, team)| office.db.account(name, &format!("scorer --team {team}")));
    office.db.run("league rename 'Tuesday Night'");
    let now = office.db.run("export -");
    office.start_another("Friday");

    let preview = office.client.get(&backup);
    for said in [
        "The backup has it through week 1 of Winter, with 12 games",
        "Going back loses 3 changes",
        "with 1 game in week 2 of Winter",
        "Wrens",
        "Friday is not in this backup",
    ] {
        assert_shows(&preview, said);
    }
    assert_eq!(office.press(&backup, "go-back", "").status, 422);
    let done = words(&office.press(&backup, "go-back", "agreed=true"));

    assert_eq!(office.db.run("export - --league Tuesday"), then);
    office.db.run("verify");
    assert!(office.db.sql("DELETE FROM events").unwrap_err().contains("append-only"));
    assert_eq!([kept, lost].map(|token| office.server.client(&token).get(&office.league).status), [200, 404]);
    office.db.run("roll 'Ben Ito' 3 --week 2 --game 1 --league Tuesday");

    let present = done.split(' ').find(|word| word.contains("before-going-back")).unwrap();
    let present = &present[..present.find(".db").unwrap() + 3];
    office.press(&format!("/backups/go-back?file={present}"), "go-back", "league=all&agreed=true");
    assert_eq!(office.db.run("export - --league 'Tuesday Night'"), now);
    assert_eq!(office.client.get("/backups/go-back?file=../pinfall.db").status, 422);
}

#[test]
fn a_backup_from_a_lost_computer_loads_on_a_new_one() {
    let (old, new) = (Office::under_way(Db::sqlite()), Office::empty(Db::sqlite()));
    old.db.run("backup copy.db");
    let upload = |bytes: &[u8]| {
        let body = [
            b"--x\r\ncontent-disposition: form-data; name=file; filename=copy.db\r\n\r\n",
            bytes,
            b"\r\n--x--\r\n",
        ];
        new.client.with("content-type", "multipart/form-data; boundary=x").send(
            "POST",
            "/restore",
            body.concat(),
        )
    };
    let bytes = fs::read(old.db.dir().join("copy.db")).unwrap();
    assert_shows(&upload(&bytes[..5000]), "damaged, or was cut short");

    let preview = upload(&bytes).header("location").to_owned();
    assert_shows(&new.client.get(&preview), "would be added");
    new.press(&preview, "go-back", "agreed=true");
    assert_eq!(new.db.run("export -"), old.db.run("export -"));
}

#[test]
fn a_failing_backup_is_on_every_page_until_one_works() {
    let mut office = Office::under_way(Db::sqlite());
    let (stick, secretary) = (office.db.dir().join("stick"), office.db.account("Sam", "secretary"));
    assert_shows(&office.press("/backups", "folder", "folder=stick"), "not a folder's whole path");
    assert_shows(
        &office.press("/backups", "folder", &format!("folder=\"{}\"", stick.display())),
        "made and checked",
    );
    assert_shows(&office.open("/office"), "Last good backup: through week 1 of Winter, with 12 games");
    assert!(office.db.run("backup").contains("stick"));

    fs::remove_dir_all(&stick).unwrap();
    let token = office.db.account("Pat", "administrator");
    office.server = office.db.serve();
    office.client = office.server.client(&token);
    while !office.server.log().contains("backup failed") {
        std::thread::yield_now();
    }
    for path in ["/office", "/office/more", "/roster", "/history"] {
        assert_shows(&office.open(path), "The last backup failed");
    }
    let seen = words(&office.server.client(&secretary).get(&format!("{}/office", office.league)));
    assert!(seen.contains("The last backup failed") && !seen.contains("stick"), "{seen}");

    assert_shows(&office.press("/backups", "back-up", ""), "is missing");
    assert!(!stick.exists());

    fs::create_dir(&stick).unwrap();
    office.back_up();
    assert!(!words(&office.open("/office")).contains("failed"));
}

#[test]
fn only_an_administrator_at_the_machine_names_a_folder() {
    let office = Office::under_way(Db::sqlite());
    let folder = office.db.dir().join("named");
    let secretary = office.server.client(&office.db.account("Sam", "secretary"));
    for path in ["/backups".to_owned(), format!("{}/office/publish", office.league)] {
        let naming =
            panel(&office.client.get(&path), "folder").typing(&format!("folder={}", folder.display()));
        for stranger in [secretary.clone(), office.client.with("x-forwarded-for", "192.0.2.7")] {
            assert!([403, 404].contains(&naming.send(&stranger).status));
        }
    }
    assert!(!folder.exists());
}

#[test]
fn one_press_publishes_every_season_again() {
    let office = Office::under_way(Db::sqlite());
    let (path, folder) = (format!("{}/office/publish", office.league), office.db.dir().join("site"));
    office.db.run("season close --unfinished");
    office.db.run("season next Spring");
    assert_shows(&office.press(&path, "folder", &format!("folder={}", folder.display())), "Published ");
    office.db.run("team add Wrens");

    let secretary = office.server.client(&office.db.account("Sam", "secretary"));
    assert_eq!(panel(&secretary.get(&path), "publish").send(&secretary).status, 303);

    let first = fs::read_to_string(folder.join("index.html")).unwrap();
    let winter =
        first.split('"').find(|part| part.starts_with("season-") && part.ends_with("index.html")).unwrap();
    let earlier = fs::read_to_string(folder.join(winter)).unwrap();
    assert!(first.contains("Wrens") && !earlier.contains("Wrens") && earlier.contains("\"../index.html\""));
    assert!(folder.join(winter).with_file_name("assets/site.css").exists());

    office.start_another("Friday");
    let shared =
        office.press("/leagues/Friday/office/publish", "folder", &format!("folder={}", folder.display()));
    assert_shows(&shared, "Tuesday is published there");
}

#[test]
fn publishing_asks_before_it_replaces_an_edited_page_and_makes_no_folder_again() {
    let office = Office::under_way(Db::sqlite());
    let (path, folder) = (format!("{}/office/publish", office.league), office.db.dir().join("site"));
    office.press(&path, "folder", &format!("folder={}", folder.display()));
    fs::write(folder.join("index.html"), "our own words").unwrap();

    let asked = office.press(&path, "publish", "");
    assert_shows(&asked, "has been changed since pinfall wrote it");
    assert_eq!(fs::read_to_string(folder.join("index.html")).unwrap(), "our own words");
    assert_eq!(panel(&asked, "publish").typing("replace=true").send(&office.client).status, 303);
    assert!(fs::read_to_string(folder.join("index.html")).unwrap().contains("Owls"));

    fs::remove_dir_all(&folder).unwrap();
    assert_shows(&office.press(&path, "publish", ""), "is missing");
    assert!(!folder.exists());
}

#[test]
fn the_first_league_asks_for_a_place_and_the_office_reminds_while_every_copy_is_on_this_disk() {
    const REMINDER: &str = "Every backup is on this computer";
    let office = Office::empty(Db::sqlite());
    let folder = office.db.dir().join("Bowling");
    let start = |folder: &str| {
        let typing = format!("league=Tuesday&season=Winter&folder={folder}");
        form(&office.client.get("/new")).typing(&typing).send(&office.client)
    };
    assert_shows(&start("Bowling"), "not a folder's whole path");
    assert_eq!(office.db.table("league list").len(), 0);
    assert_eq!(start(folder.to_str().unwrap()).status, 303);
    assert!(office.db.run("backup").contains("Bowling"));
    assert!(!office.client.get("/new").text().contains("name=\"folder\""));

    let reminded =
        || ["/", "/leagues/Tuesday/office"].map(|path| words(&office.client.get(path)).contains(REMINDER));
    assert_eq!(reminded(), [true, true]);
    office.press("/backups", "folder", "synced=true");
    assert_eq!(reminded(), [false, false]);
    office.press("/backups", "folder", "folder=");
    assert_eq!(reminded(), [true, true]);
}

#[test]
fn on_postgres_the_office_asks_for_a_folder_and_lists_the_exports_in_it() {
    let Some(db) = Db::postgres() else { return };
    let office = Office::under_way(db);
    assert_shows(&office.open("/office"), "makes no backups of this Postgres database");
    let folder = office.db.dir().join("exports");
    let made = code(&office.press("/backups", "folder", &format!("folder={}", folder.display())));

    assert_eq!(fs::read_to_string(made).unwrap(), office.db.run("export -"));
    assert_shows(&office.client.get("/backups"), "Tuesday, through week 1 of Winter, with 12 games");
    let home = words(&office.open("/office"));
    assert!(
        home.contains("Last good backup: through week 1") && !home.contains("makes no backups"),
        "{home}"
    );
}

#[test]
fn a_backup_is_described_by_the_season_being_bowled_when_the_next_was_started_early() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("season next Spring --yes");
    office.db.run("backup");
    assert_shows(&office.client.get("/backups"), "through week 1 of Winter, with 12 games");
}

#[test]
fn an_erasure_survives_going_back_even_to_a_backup_that_it_could_not_reach() {
    let office = Office::under_way(Db::sqlite());
    let (backups, away) = (office.db.dir().join("backups"), office.db.dir().join("away.db"));
    let before_she_joined = office.back_up();
    office.db.run("people add 'Zelda Quimby' --contact zq@example.org");
    office.db.run("week announce 1 'Zippy is moving away'");
    office.db.run("team add Wrens");
    office.db.run("backup copy.db");
    fs::rename(office.db.dir().join("copy.db"), &away).unwrap();
    office.db.run("erase 'Zelda Quimby' --also Zippy --confirm");
    office.db.run("erase 'Ben Ito' --confirm");

    // The first step takes the entry of her erasure out of the log.
    office.press(&before_she_joined, "go-back", "agreed=true");
    assert!(!office.db.run("export -").contains("Wrens"));
    fs::copy(&away, backups.join("pinfall-from-the-stick.db")).unwrap();
    office.press("/backups/go-back?file=pinfall-from-the-stick.db", "go-back", "agreed=true");

    let export = office.db.run("export -");
    assert!(export.contains("Wrens") && export.contains("Ada Okafor"));
    for trace in ["Zelda", "zq@example.org", "Zippy", "Ben Ito"] {
        assert!(!export.contains(trace), "{trace}");
    }
    office.db.run("verify");
}

#[test]
fn an_erasure_finds_someone_who_was_added_again_after_going_back() {
    let office = Office::under_way(Db::sqlite());
    let backup = office.back_up();
    office.db.run("people add 'Zelda Quimby'");
    office.press(&backup, "go-back", "agreed=true");
    office.db.run("people add 'Zelda Quimby'");
    let naming_her = || {
        let files = fs::read_dir(office.db.dir().join("backups")).unwrap();
        let bytes = files.filter_map(|file| fs::read(file.unwrap().path()).ok());
        bytes.filter(|bytes| String::from_utf8_lossy(bytes).contains("Quimby")).count()
    };
    assert!(naming_her() > 0);
    office.db.run("erase 'Zelda Quimby' --confirm");
    assert_eq!(naming_her(), 0);
}

fn a_league_that_is_set_aside_gives_up_its_name_and_loses_nothing(db: Db) {
    let office = Office::under_way(db);
    let standings = office.db.run("standings --format csv");
    office.db.run("account make-public");
    office.press("/set-aside", "set-aside", "league=Tuesday");
    assert!(!words(&office.client.get("/")).contains("Tuesday"));
    assert_eq!(office.server.anonymous().get(&office.league).status, 404);

    office.start_another("Tuesday");
    assert_eq!(office.db.table("league list").len(), 1);
    assert!(office.db.refused("bowler 'Ada Okafor'").contains("no bowler"));
    assert_eq!(office.db.run("export -").matches("{\"league\":").count(), 2);

    office.db.run("league rename Thursday");
    let aside = office.db.sql("SELECT name FROM leagues ORDER BY league").unwrap().remove(0).remove(0);
    office.press("/set-aside", "bring-back", &format!("league={aside}"));
    assert_eq!(office.db.run("standings --format csv --league Tuesday"), standings);
}

on_both_engines!(a_league_that_is_set_aside_gives_up_its_name_and_loses_nothing);

#[test]
fn phones_come_in_only_while_the_switch_is_on_and_never_as_its_owner() {
    let mut office = Office::under_way(Db::sqlite());
    let (path, owners_link) = (format!("{}/office/phones", office.league), office.server.link());
    let secretary = office.server.client(&office.db.account("Sam", "secretary"));
    assert_shows(&office.client.get(&path), "Anyone on this computer's network can then open");
    assert_eq!(panel(&office.client.get(&path), "on").send(&secretary).status, 403);

    let on = office.press(&path, "on", "");
    let on_a_network = Some(()).filter(|()| !words(&on).contains("isn't on a network"));
    let Some(()) = crate::support::prerequisite(on_a_network, "a network address") else { return };
    assert!(on.text().contains("<svg") && link(&on, "Make it public").contains("/officials"));
    let site = code(&on).replace(&office.league, "");
    let door = format!("127.0.0.1:{}", site.rsplit(':').next().unwrap());
    let phone = office.server.anonymous().at(&format!("http://{door}"));

    let invited =
        office.press(&format!("{}/office/officials", office.league), "invite", "account=Kit&team=Owls");
    assert!(invited.text().contains("<svg"));
    let signed_in = phone.send("POST", secret(&invited).strip_prefix(&site).unwrap(), "");
    assert_eq!(phone.with_cookie_of(&signed_in).get(&format!("{}/lanes", office.league)).status, 200);
    assert_eq!(phone.get(&office.league).status, 404);
    assert_eq!(phone.with("host", "bowling.example").get("/").status, 421);

    let owners_link = owners_link.strip_prefix(&office.server.url).unwrap();
    assert_eq!(phone.send("POST", owners_link, "").header("set-cookie"), "");
    assert_ne!(office.server.anonymous().send("POST", owners_link, "").header("set-cookie"), "");
    assert!(
        !office.client.at(&format!("http://{door}")).get("/backups").text().contains("Choose the folder")
    );

    office.press(&path, "off", "");
    assert!(TcpStream::connect(door).is_err());
}
