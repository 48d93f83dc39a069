//! What is wrong with the machine, said on each page to those who can see to it.

use chrono::Utc;
use maud::{Markup, html};

use super::{Visitor, sentence};
use crate::{app::BackupTrouble, store::Head, web::advice::Adviser};

/// Only an administrator is told why, since that names folders and other leagues.
pub(super) fn of_backups(visitor: &Visitor) -> Option<Markup> {
    let trouble = visitor.caller.check_secretary().ok().and(visitor.app.backup_trouble())?;
    let (headline, why) = match trouble {
        BackupTrouble::Failed(why) => ("The last backup failed.", vec![why]),
        BackupTrouble::Damaged(why) => ("The last backup found a damaged league.", why),
    };
    Some(html! {
        p.notice.bad.no-print role="alert" {
            strong { (headline) } " "
            @if visitor.caller.is_administrator() {
                @for why in &why { (sentence(why)) " " }
                a href="/backups" { "See the backups" } "."
            } @else {
                "Tell whoever looks after this computer."
            }
        }
    })
}

pub(super) fn of_clock(league: &Head) -> Option<Markup> {
    let doubt = league.doubt_of_clock(Utc::now())?;
    Some(html! { p.notice.warn.no-print role="status" { (Adviser::default().tell(&doubt)) } })
}
