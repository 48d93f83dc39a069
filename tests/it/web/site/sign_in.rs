use super::*;

const PASSWORD: &str = "name=Sam&password=ten+in+the+pit";

fn link_in(printed: &str) -> String {
    printed[printed.find("/sign-in/link/").unwrap()..].split_whitespace().next().unwrap().to_owned()
}

#[test]
fn an_invitation_outlasts_being_looked_at_works_once_and_sets_a_password() {
    let db = Db::sqlite();
    league(&db);
    let link = link_in(&db.run("account grant Sam secretary --invite"));
    let server = db.serve();
    let client = server.anonymous();
    for _ in 0..2 {
        assert!(!page(&client, &link).contains("data-send-at-once"));
    }
    let used = post(&client, &link, "");
    assert_eq!((used.status, used.header("location")), (303, "/sign-in/password"));
    assert_eq!(post(&client, &link, "").status, 410);

    let sam = client.with_cookie_of(&used);
    let choose = |form| post(&sam, "/sign-in/password", form);
    assert!(choose("password=ten+in+the+pit&again=ten+in+the+pot").text().contains("passwords differ"));
    assert!(choose("password=short&again=short").text().contains("needs 10 to"));
    let saved = choose("password=ten+in+the+pit&again=ten+in+the+pit");
    let confirmed = sam.with_cookie_of(&saved).get(saved.header("location"));
    assert!(confirmed.text().contains("Your password is saved."));
    assert!(confirmed.header("set-cookie").contains("Max-Age=0"));
    assert_eq!(post(&client, "/sign-in", PASSWORD).status, 303);
}

#[test]
fn signing_in_leads_back_to_the_page_that_needed_it_and_never_off_the_site() {
    let db = Db::sqlite();
    league(&db);
    let link = link_in(&db.run("account grant Sam secretary --invite"));
    let server = db.serve();
    let client = server.anonymous();
    let invited = client.with_cookie_of(&post(&client, &link, ""));
    post(&invited, "/sign-in/password", "password=ten+in+the+pit&again=ten+in+the+pit");

    let wanted = format!("{HOME}/publish?as_of=4");
    let form = client.get(&wanted).header("location").to_owned();
    let wrong = post(&client, &form, "name=%22%3E%3Cscript%3E&password=wrong");
    assert!(wrong.status == 401 && wrong.text().contains("value=\"&quot;&gt;&lt;script&gt;\""));
    let signed_in = post(&client, &form, PASSWORD);
    assert_eq!(signed_in.header("location"), wanted);
    for elsewhere in ["https://example.org", "//example.org", "/%5Cexample.org", "/%09/example.org"] {
        assert_eq!(post(&client, &format!("/sign-in?next={elsewhere}"), PASSWORD).header("location"), "/");
    }

    let sam = client.with_cookie_of(&signed_in);
    page(&sam, HOME);
    post(&sam, "/sign-out", "");
    assert_eq!(sam.get(HOME).status, 404);
}
