//! What a sign-in through the wifi switch allows, and how long it lasts. The phone connects to the switch's port on loopback.

use super::{
    accounts::{PASSWORD, set_password, sign_in},
    *,
};
use crate::support::prerequisite;

const PHONES: &str = "/leagues/Monday Doubles/office/phones";

impl Service {
    fn switch_wifi(&self, position: &str) {
        let browser = self.admin.with("content-type", "application/x-www-form-urlencoded");
        assert_eq!(browser.send("POST", PHONES, format!("panel={position}")).status, 303);
    }

    /// Turns the switch on, and gives the address of its port.
    fn wifi(&self) -> Option<String> {
        self.switch_wifi("on");
        let page = self.admin.get(PHONES).text();
        let (_, address) =
            prerequisite(page.split_once("<code class=\"secret\">http://"), "a network address")?;
        Some(format!("http://127.0.0.1:{}", address.split([':', '/']).nth(1).unwrap()))
    }
}

#[test]
fn a_secretary_on_the_wifi_only_reads_and_scores() {
    let service = Service::new();
    let token = service.official("Sam", "secretary", None);
    set_password(&service.db, "Sam");
    let Some(wifi) = service.wifi() else { return };
    let phone = service.server.anonymous().at(&wifi);
    let signed_in = phone.with_cookie_of(&sign_in(&phone, "Sam", PASSWORD));

    for (sam, bowler) in [(&signed_in, "Ann Lee"), (&token.at(&wifi), "Ed Price")] {
        // The server may close a connection on which it refused a body unread, so none is used twice.
        let sam = &sam.with("connection", "close");
        assert_eq!(sam.get(LEAGUE).ok()["rights"], json!(["view", "score"]));
        total(sam, bowler, 1, "150").ok();
        assert!(!sam.get(&at("print/final-averages")).text().contains("000-7311"));
        for refused in [
            sam.get(&at("people/list")),
            sam.get(&at("money/balances")),
            sam.get(&at("export")),
            sam.post(&at("void?reason=Practice"), json!({ "bowler": bowler, "week": 1, "game": 1 })),
            sam.post(&at("officials"), json!({ "account": "Eve", "role": "secretary", "invite": true })),
            sam.post("/api/v1/accounts/Sam/tokens", json!({ "label": "for good" })),
            sam.send(
                "PUT",
                "/api/v1/me/password",
                json!({ "current": PASSWORD, "new": "lane seven oil" }).to_string(),
            ),
        ] {
            assert!(refused.problem(403, "forbidden").to_string().contains("only for reading and scoring"));
        }
    }
    assert!(signed_in.get("/leagues/Monday Doubles/night?week=1").text().contains("Jays"));
    assert_eq!(signed_in.get("/leagues/Monday Doubles/office").status, 403);
    // The pages that she was given at the computer are not given to her phone.
    assert!(token.get("/leagues/Monday Doubles").text().contains("This week<"));
    assert!(!signed_in.get("/leagues/Monday Doubles").text().contains("This week<"));
}

#[test]
fn nothing_that_proves_an_administrator_is_taken_on_the_wifi() {
    let service = Service::new();
    set_password(&service.db, "Pat");
    let Some(wifi) = service.wifi() else { return };
    let (computer, phone) = (service.server.anonymous(), service.server.anonymous().at(&wifi));

    let right = sign_in(&phone, "Pat", PASSWORD).problem(403, "forbidden");
    assert_eq!(sign_in(&phone, "Pat", "a guess").problem(403, "forbidden"), right);
    service.admin.at(&wifi).get(&at("standings")).problem(403, "forbidden");
    let at_the_computer = sign_in(&computer, "Pat", PASSWORD);
    computer.with_cookie_of(&at_the_computer).get("/api/v1/me").ok();
    phone.with_cookie_of(&at_the_computer).get("/api/v1/me").problem(401, "not_signed_in");
    assert!(phone.get("/sign-in").text().contains("never an administrator"));
}

#[test]
fn a_sign_in_on_the_wifi_works_only_there_and_ends_with_the_switch() {
    let service = Service::new();
    service.official("Kit", "scorer", Some("Owls"));
    set_password(&service.db, "Kit");
    let Some(wifi) = service.wifi() else { return };
    let signed_in = sign_in(&service.server.anonymous().at(&wifi), "Kit", PASSWORD);
    let kit = service.server.anonymous().with_cookie_of(&signed_in);

    assert!(signed_in.header("set-cookie").split("; ").any(|part| part == "Max-Age=86400"));
    roll(&kit.at(&wifi), "Ann Lee", "X").ok();
    roll(&kit.at(&wifi), "Ed Price", "X").problem(403, "forbidden");
    kit.get("/api/v1/me").problem(401, "not_signed_in");

    service.switch_wifi("off");
    let next_night = service.server.anonymous().at(&service.wifi().unwrap());
    next_night.with_cookie_of(&signed_in).get("/api/v1/me").problem(401, "not_signed_in");
    next_night.with_cookie_of(&sign_in(&next_night, "Kit", PASSWORD)).get("/api/v1/me").ok();
}
