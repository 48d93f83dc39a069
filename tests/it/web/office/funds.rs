//! Choosing a fund on the treasurer's forms.

use super::*;

#[test]
fn a_fund_is_picked_from_a_list_and_a_new_one_has_its_own_box() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("rules set money.weekly.lineage=12 money.weekly.prize=8");
    for typing in ["amount=30&fund=lineage", "amount=45&new_fund=Banquet"] {
        let page = office.open("/money/money-income");
        assert!(page.text().contains("<option value=\"lineage\""), "{}", page.text());
        let mut reply = form(&page).typing(typing).send(&office.client);
        if reply.status == 200 {
            reply = office.confirmation(&reply).send(&office.client);
        }
        assert_eq!(reply.status, 303, "{typing}");
    }
    let journal = office.db.table("money journal");
    let funds: Vec<_> = journal.iter().map(|item| format!("{} {}", &item["from"], &item["amount"])).collect();
    assert_eq!(funds, ["Lineage fund 30.00", "Banquet fund 45.00"]);
}
