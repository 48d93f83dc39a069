//! The roster grid's script, which makes it behave like a spreadsheet.

use super::Desk;

fn paste(desk: &Desk, selector: &str, text: &str) {
    desk.browser.script(&format!(
        "const clipboardData = new DataTransfer(); clipboardData.setData('text/plain', {text:?});
         const event = new ClipboardEvent('paste', {{ clipboardData, bubbles: true, cancelable: true }});
         document.querySelector({selector:?}).dispatchEvent(event)"
    ));
}

#[test]
fn a_pasted_column_fills_downward_and_the_grid_grows_as_it_is_typed_in() {
    let Some(desk) = Desk::of_secretary() else { return };
    let browser = &desk.browser;
    let entries = desk.entries();
    desk.visit("/roster");
    browser.find(".roster-tools:not([hidden])");

    paste(&desk, "[name=team_division]", "East\r\nWest\r\n");
    paste(&desk, "[data-kind=substitutes] .unused [name=name]", "Sam Roe\t140\nTia Wolfe\t155");
    browser.fill("[data-kind=new] [name=team_name]", "Wrens\nUna Park\nVic Hale\nWes Young");
    browser.click("main button.primary");

    browser.sees(".roster-changes", "Division West.");
    browser.sees(".roster-changes", "Joins the substitutes, new to the league. Book average 155.");
    browser.click("[value=confirm]");
    browser.find("[value='Wes Young']");
    assert_eq!(desk.entries(), entries + 1);
    assert_eq!(desk.db.table("roster list --team Wrens").len(), 3);
}
