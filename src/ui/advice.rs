//! Shows a diagnostic's fixes on a page, as links to the page's controls or to other pages. A fix that the
//! reader can't make from the page is left out.

use maud::{Markup, html};

use super::{Urls, operation_pages::OperationPage, sentence};
use crate::{
    app::access::Right,
    league::{Action, Diagnostic, FieldAtFault, Fix, Input, Step},
    reports::capitalized,
    sheets::setting_noun,
};

#[derive(Default)]
pub struct Adviser<'a> {
    pub form_controls: Vec<FormControl<'a>>,
    pub urls: Option<&'a Urls>,
}

/// A form control that supplies one of a request's fields.
#[derive(Clone, Copy)]
pub struct FormControl<'a> {
    pub name: &'a str,
    /// The control's HTML id, which is empty if the control is on the previous page.
    pub id: &'a str,
    /// The verb for using the control, such as "tick".
    pub verb: &'static str,
    pub label: &'a str,
    /// Whether the control lists the possible answers itself, so that a fix needn't say what to give.
    pub offers_answers: bool,
}

impl<'a> Adviser<'a> {
    pub fn in_league(urls: &'a Urls) -> Self {
        Self { form_controls: Vec::new(), urls: Some(urls) }
    }

    /// Returns an adviser for the page that follows a form. The reader has to go back to reach the form's
    /// controls.
    pub fn a_step_after(form: Self) -> Self {
        Self {
            form_controls: form
                .form_controls
                .into_iter()
                .map(|form_control| FormControl { id: "", ..form_control })
                .collect(),
            ..form
        }
    }

    /// Describes a diagnostic and its fixes as a sentence, without its place in the file.
    pub fn tell<C>(&self, diagnostic: &Diagnostic<C>) -> Markup {
        let problem = match &diagnostic.field {
            Some(FieldAtFault::Setting(key)) if diagnostic.place.is_none() => {
                format!("{}: {}", setting_noun(key), diagnostic.problem)
            }
            _ => diagnostic.problem.clone(),
        };
        let problem = self.wording(&problem);
        let worded = |fix: &Fix| Some(html! { (self.wording(&fix.lead_in())) (self.step(&fix.step)?) });
        let fixes: Vec<_> = diagnostic.fixes.iter().filter_map(worded).collect();
        html! {
            @if fixes.is_empty() { (sentence(&problem)) } @else {
                (capitalized(&problem))
                @for (index, fix) in fixes.iter().enumerate() { @if index == 0 { ": " } @else { ", or " } (fix) }
                "."
            }
        }
    }

    /// Describes a diagnostic and its fixes, after the line and the heading that it is about.
    pub fn tell_with_place<C>(&self, diagnostic: &Diagnostic<C>) -> Markup {
        html! {
            @if let Some(place) = &diagnostic.place {
                @if let Some(line) = place.line() { "Line " (line) ": " }
                @if let Some(heading) = &place.heading { (heading) ": " }
            }
            (self.tell(diagnostic))
        }
    }

    fn wording(&self, text: &str) -> String {
        self.urls.map_or_else(|| text.to_owned(), |urls| urls.wording(text))
    }

    fn form_control(&self, name: &str) -> Option<&FormControl<'a>> {
        self.form_controls.iter().find(|form_control| form_control.name == name)
    }

    fn step(&self, step: &Step) -> Option<Markup> {
        let link = |verb: &str, address: String, title: &str| html! { (verb) " " a href=(address) { "“" (self.wording(title)) "”" } };
        let office_page =
            |path: &str| Some(self.urls.filter(|urls| urls.is_secretary)?.now().at_week(None).page(path));
        Some(match step {
            Step::Advice { text } => html! { (self.wording(text)) },
            Step::Give { field, .. } | Step::Omit { field } => {
                let FormControl { id, verb, label, offers_answers, .. } = *self.form_control(field.name())?;
                let verb = match step {
                    Step::Omit { .. } => "clear".to_owned(),
                    Step::Give { what: Some(what), .. } if !offers_answers => {
                        self.wording(&format!("give {what} under"))
                    }
                    _ => verb.to_owned(),
                };
                match id {
                    "" => html! { "go back and " (verb) " “" (label) "”" },
                    id => link(&verb, format!("#{id}"), label),
                }
            }
            Step::Correct => link("use", office_page("/correct")?, "Correct a score"),
            Step::Use { action: Action::LeagueStart, .. } => link("use", "/new".into(), "Start a league"),
            Step::Use { action, with } => match page_without_an_operation(*action) {
                Some((title, path)) => link(action.verb(), office_page(path)?, title),
                None => {
                    let (page, address) = link_to(self.urls?, *action, with, &[])?;
                    link(action.verb(), address, page.title)
                }
            },
            Step::ChangeSetting { key } => match self.form_control(key) {
                Some(FormControl { id: "", .. }) => html! { "go back and change " (setting_noun(key)) },
                Some(FormControl { id, .. }) => {
                    html! { "change " a href={ "#" (id) } { (setting_noun(key)) } }
                }
                None => {
                    let urls = self.urls.filter(|urls| urls.is_secretary)?.now().at_week(None);
                    html! { "change " a href=(urls.page_with("/office/rules-set", &[("rule", key)])) { (setting_noun(key)) } }
                }
            },
            Step::Rebuild => {
                html! { a href=(office_page("/office/safekeeping")?) { "“Recalculate everything”" } " will fix it" }
            }
        })
    }
}

/// Returns the page for an action, and its address with the known fields and `more` filled in. Returns `None`
/// if the reader may not use that page.
pub fn link_to(
    urls: &Urls,
    action: Action,
    known: &[(Input, String)],
    more: &[(&str, &dyn ToString)],
) -> Option<(&'static OperationPage, String)> {
    let page = urls.operation_pages.page_of(action.name())?;
    let may_use = match page.right {
        Right::ReadMoney => urls.reads_money,
        Right::KeepMoney => urls.keeps_money,
        _ => urls.is_secretary,
    };
    if !may_use {
        return None;
    }
    let mut urls = urls.now().at_week(None);
    if known.iter().any(|(field, _)| *field == Input::Season) {
        urls.season = None;
    }
    let mut query: Vec<(&str, &dyn ToString)> =
        known.iter().map(|(field, value)| (field.name(), value as _)).collect();
    query.extend(more);
    Some((page, urls.page_with(&page.path, &query)))
}

/// Returns the title and the path of the page for an action that no feature declares as an operation.
fn page_without_an_operation(action: Action) -> Option<(&'static str, &'static str)> {
    match action {
        Action::Log => Some(("History", "/history")),
        Action::Export => Some(("Download the league", "/office/safekeeping")),
        Action::Verify => Some(("Verify the records", "/office/safekeeping")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{features::catalog, league::refusal};

    #[test]
    fn a_fix_is_a_link_for_whoever_can_take_it() {
        let merge = Action::PeopleMerge.with(Input::Into, "Bo & Co").purpose("if they are one");
        let refusal =
            refusal!(UnknownBowler, "no <Bo> --x `y`", "fix it", Input::AddBowlers, Input::Db, merge);
        let urls =
            Urls { is_secretary: true, operation_pages: &catalog().operation_pages, ..Urls::default() };
        let form_control = FormControl {
            name: "add_bowlers",
            id: "new",
            verb: "check",
            label: "They are new",
            offers_answers: false,
        };

        assert_eq!(
            Adviser { form_controls: vec![form_control], urls: Some(&urls) }.tell(&refusal).into_string(),
            format!(
                "No &lt;Bo&gt; --x `y`: fix it, or check <a href=\"#new\">“They are new”</a>, or if they are one, use \
                 <a href=\"{}?into=Bo+%26+Co\">“Merge two records of one person”</a>.",
                urls.bare("/office/people-merge")
            )
        );
        let for_a_scorer = Adviser::in_league(&Urls::default()).tell(&refusal);
        assert_eq!(for_a_scorer.into_string(), "No &lt;Bo&gt; --x `y`: fix it.");
    }

    #[test]
    fn a_fix_says_what_to_give_unless_its_control_offers_the_answers() {
        let refusal = refusal!(InvalidValue, "a list needs a place", Input::Places.give("1 or more"));
        let told = |offers_answers| {
            let form_control =
                FormControl { name: "places", id: "", verb: "choose under", label: "Places", offers_answers };
            Adviser { form_controls: vec![form_control], urls: None }.tell(&refusal).into_string()
        };
        assert_eq!(told(false), "A list needs a place: go back and give 1 or more under “Places”.");
        assert_eq!(told(true), "A list needs a place: go back and choose under “Places”.");
    }

    #[test]
    fn every_action_in_a_league_has_a_page() {
        let has_a_page = |action: Action| {
            catalog().operation_pages.page_of(action.name()).is_some()
                || page_without_an_operation(action).is_some()
        };
        let lacking: Vec<_> = Action::ALL.iter().filter(|&&action| !has_a_page(action)).collect();
        assert_eq!(lacking, [&Action::AccountAdd, &Action::LeagueStart]);
    }
}
