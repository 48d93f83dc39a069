//! A form: its questions, what was typed into them, and why that was refused.

mod controls;

use axum::http::StatusCode;
use maud::{Markup, html};
use serde_json::Map;

use super::{PageResult, Urls, advice::Adviser, sentence};
use crate::{
    app::{Error, Result},
    forms::{Answers, Control, Field, PlaceOnForm, Typed},
    league::{Code, FieldAtFault, Refusal, refusal},
    server::Problem,
};

#[derive(Debug, Clone)]
pub struct Form {
    pub fields: Vec<Field>,
    /// The refusals of the last submission, which are shown above the fields.
    refusals: Vec<Refusal>,
    pub status: StatusCode,
}

impl Form {
    pub fn new(fields: impl Into<Vec<Field>>) -> Self {
        Self { fields: fields.into(), refusals: Vec::new(), status: StatusCode::OK }
    }

    /// Prefixes each field's id with `name`, for a page that has other forms whose fields may have the same
    /// names.
    pub fn among_others(mut self, name: &str) -> Self {
        self.fields.iter_mut().for_each(|field| field.id = format!("{name}-{}", field.id));
        self
    }

    /// Fills in fields from a link's query. A link may pick a week or a game, or fill a field that is still
    /// empty.
    pub fn prefilled(mut self, link: &Typed) -> Self {
        for field in &mut self.fields {
            let is_open = field.values.is_empty() || matches!(field.control, Control::PickNumber(_));
            if is_open && let Some(given) = link.get(&field.name) {
                field.values = vec![given.into()];
            }
        }
        self
    }

    /// Returns whether the submitted values are the ones that the form shows when it opens.
    pub fn shows(&self, typed: &Typed) -> bool {
        let is_asked = |field: &&Field| {
            field.place != PlaceOnForm::Subject
                && !matches!(field.control, Control::Note | Control::Hidden | Control::HiddenNumber)
        };
        self.fields.iter().filter(is_asked).all(|field| {
            let shown = field.values.iter().map(String::as_str).filter(|text| !text.is_empty());
            shown.eq(typed.all(&field.name).filter(|text| !text.is_empty()))
        })
    }

    pub fn fill(&mut self, typed: &Typed) {
        for field in &mut self.fields {
            field.values = typed.all(&field.name).map(String::from).collect();
        }
    }

    /// Reads the submitted values as answers. The form keeps what was typed, and notes each mistake beside its
    /// field.
    pub fn read(&mut self, typed: &Typed) -> Result<Answers> {
        self.fill(typed);
        let mut answers = Map::new();
        for field in &mut self.fields {
            match field.read() {
                Ok(answer) => answers.extend(answer),
                Err(mistake) => field.mistake = Some(mistake),
            }
        }
        if self.fields.iter().any(|field| field.mistake.is_some()) {
            return Err(refusal!(InvalidValue, "fix what is marked below").into());
        }
        Ok(Answers(answers))
    }

    /// Puts an error on the form. Even after a system error, the form keeps what was typed, so that it can be
    /// sent again. An error about sign-in or rights is returned instead, unless it is a wrong password.
    pub fn refuse(&mut self, error: Error) -> PageResult<()> {
        let problem = Problem::from(error);
        if [StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN].contains(&problem.status)
            && problem.refusals.iter().all(|refusal| refusal.code != Code::WrongPassword)
        {
            return Err(problem.into());
        }
        let is_fault = problem.status.is_server_error();
        self.status = if is_fault { problem.status } else { StatusCode::UNPROCESSABLE_ENTITY };
        self.refusals = problem.refusals;
        if self.refusals.is_empty() {
            self.refusals.push(Code::InvalidValue.because(problem.detail));
        }
        for refusal in &mut self.refusals {
            match refusal.code {
                Code::ReasonRequired => {
                    *refusal = refusal.code.because("say why, so that the history can tell the captains")
                }
                Code::CommandIdReused => {
                    *refusal = refusal!(
                        CommandIdReused,
                        "this form was saved once already",
                        "to save this too, send it again"
                    )
                }
                _ => {}
            }
            let blamed =
                if refusal.place.is_none() { refusal.field.as_ref().map(FieldAtFault::name) } else { None };
            if let Some(field) = self.fields.iter_mut().find(|field| Some(field.name.as_str()) == blamed) {
                field.mistake = Some(sentence(&refusal.problem));
            }
        }
        Ok(())
    }

    pub fn was_refused_as(&self, code: Code) -> bool {
        self.refusals.iter().any(|refusal| refusal.code == code)
    }

    pub fn adviser<'a>(&'a self, urls: Option<&'a Urls>) -> Adviser<'a> {
        Adviser { form_controls: self.fields.iter().filter_map(Field::form_control).collect(), urls }
    }

    pub fn refusals(&self, urls: Option<&Urls>) -> Markup {
        self.refusals_headed("That wasn't saved.", urls)
    }

    pub fn refusals_headed(&self, heading: &str, urls: Option<&Urls>) -> Markup {
        let adviser = self.adviser(urls);
        html! {
            @if !self.refusals.is_empty() {
                div.notice.bad role="alert" {
                    p { strong { (heading) } }
                    @for refusal in &self.refusals { p { (adviser.tell_with_place(refusal)) } }
                }
            }
        }
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.place == PlaceOnForm::Subject)
    }

    /// Renders the fields. The subject fields are hidden, because a page asks for them first.
    pub fn questions(&self) -> Markup {
        html! {
            @for group in self.fields.chunk_by(|a, b| a.place == b.place) {
                @match group.first().map(|field| &field.place) {
                    Some(PlaceOnForm::Folded(heading)) => details.fold open[self.needs_attention(group)] {
                        summary { (heading) }
                        @for field in group { (field) }
                    },
                    Some(PlaceOnForm::Main) => @for field in group { (field) },
                    _ => @for field in group {
                        input type="hidden" name=(field.name) value=(field.values.concat());
                    },
                }
            }
        }
    }

    /// Renders the complete form, for a page that adds no layout of its own.
    pub fn sent_to(&self, action: &str, button: &str, more: Markup) -> Markup {
        html! {
            form.questions method="post" action=(action) enctype=[self.encoding()] {
                (self.refusals(None)) (self.questions()) (more)
                p.actions { button.primary { (button) } }
            }
        }
    }

    pub fn encoding(&self) -> Option<&'static str> {
        self.fields
            .iter()
            .any(|field| matches!(field.control, Control::File))
            .then_some("multipart/form-data")
    }

    fn needs_attention(&self, group: &[Field]) -> bool {
        let is_blamed = |field: &Field| field.mistake.is_some();
        // A value that will be saved must be visible, unless it is one of a long list of settings.
        let is_filled = |field: &Field| field.is_rare() && !field.values.concat().is_empty();
        group.iter().any(is_filled)
            || group.iter().any(is_blamed)
            || !self.refusals.is_empty() && !self.fields.iter().any(is_blamed)
    }
}
