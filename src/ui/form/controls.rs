//! Renders a form field as HTML.

use maud::{Markup, Render, html};

use crate::{
    forms::{Blank, Control, Field, Options},
    ui::advice::FormControl,
};

/// The number of empty boxes after the dates that are filled in. The page's script adds more.
const SPARE_DATES: usize = 3;

impl Render for Field {
    fn render(&self) -> Markup {
        let Field { name, label, control, .. } = self;
        html! {
            @match control {
                Control::Confirmed => {}
                Control::Note => p.notice { (label) },
                Control::Hidden | Control::HiddenNumber => input type="hidden" name=(name) value=(self.first());,
                Control::Tick => div.field {
                    label.choice {
                        input id=(self.id) type="checkbox" name=(name) value="true" checked[!self.first().is_empty()]
                            required[self.is_required()] aria-describedby=[self.notes_id()];
                        span { (label) }
                    }
                    (self.notes())
                },
                Control::OneOf(_) | Control::Ticks(_) | Control::Order(..) | Control::Dates => {
                    fieldset.field id=(self.id) aria-describedby=[self.notes_id()] {
                        legend { (label) } (self.notes()) (self.several())
                    }
                }
                _ => div.field { label for=(self.id) { (label) } (self.notes()) (self.single()) },
            }
        }
    }
}

impl Field {
    /// Returns the control that a fix can point to, or `None` if the user has nothing to fill in or choose.
    pub fn form_control(&self) -> Option<FormControl<'_>> {
        let verb = match self.control {
            Control::Note | Control::Hidden | Control::HiddenNumber | Control::Confirmed => return None,
            Control::Tick => "check",
            Control::Pick(_) | Control::PickNumber(_) | Control::OneOf(_) => "choose under",
            _ => "fill in",
        };
        Some(FormControl { name: &self.name, id: &self.id, verb, label: &self.label, offers_answers: false })
    }

    fn first(&self) -> &str {
        self.values.first().map_or("", String::as_str)
    }

    fn notes_id(&self) -> Option<String> {
        (self.hint.is_some() || self.mistake.is_some()).then(|| format!("{}-notes", self.id))
    }

    fn notes(&self) -> Markup {
        html! {
            @if let Some(id) = self.notes_id() {
                div id=(id) {
                    @if let Some(hint) = &self.hint { p.hint { (hint) } }
                    @if let Some(mistake) = &self.mistake { p.error { (mistake) } }
                }
            }
        }
    }

    fn single(&self) -> Markup {
        let (Field { name, control, .. }, id, notes) = (self, &self.id, self.notes_id());
        let required = self.is_required();
        let invalid = self.mistake.as_ref().map(|_| "true");
        let input = |kind: &str, value: &str, list: Option<&str>, autocomplete: &str| {
            let range = if let Control::Number(range) = control { Some(range) } else { None };
            html! {
                input id=(id) type=(kind) name=(name) value=(value) list=[list] autocomplete=(autocomplete)
                    min=[range.map(|range| range.start())] max=[range.map(|range| range.end())]
                    required[required] aria-describedby=[&notes] aria-invalid=[invalid];
            }
        };
        let lines = |rows: u8, example: Option<&str>| {
            html! {
                // A browser drops the first line break in a textarea, so we add one.
                textarea id=(id) name=(name) rows=(rows) placeholder=[example] required[required]
                    aria-describedby=[&notes] aria-invalid=[invalid] { "\n" (self.first()) }
            }
        };
        match control {
            Control::Text(names) if !names.is_empty() => html! {
                (input("text", self.first(), Some(&format!("{id}-names")), "off"))
                datalist id={ (id) "-names" } { @for name in names { option value=(name) {} } }
            },
            Control::Lines(example) => lines(example.lines().count().clamp(2, 12) as u8 + 2, Some(example)),
            Control::Words => lines(3, None),
            Control::Password(true) => input("password", "", None, "new-password"),
            Control::Password(false) => input("password", "", None, "current-password"),
            Control::Number(_) => input("number", self.first(), None, "off"),
            Control::Date => input("date", self.first(), None, "off"),
            Control::File => {
                let kept = self.values.iter().find(|text| !text.is_empty());
                html! {
                    input id=(id) type="file" name=(name) required[kept.is_none()] aria-describedby=[notes];
                    @if let Some(kept) = kept { input type="hidden" name=(name) value=(kept); }
                }
            }
            Control::Pick(options) | Control::PickNumber(options) => html! {
                select id=(id) name=(name) required[required] aria-describedby=[notes] aria-invalid=[invalid] {
                    (self.options(options, self.first()))
                }
            },
            _ => input("text", self.first(), None, "off"),
        }
    }

    fn several(&self) -> Markup {
        let Field { name, label, control, .. } = self;
        html! {
            @match control {
                Control::OneOf(options) => @for (value, called) in options {
                    label.choice {
                        input type="radio" name=(name) value=(value) checked[value == self.first()] required;
                        span { (called) }
                    }
                },
                Control::Ticks(options) => @for (value, called) in options {
                    label.choice {
                        input type="checkbox" name=(name) value=(value) checked[self.values.contains(value)];
                        span { (called) }
                    }
                },
                Control::Order(places, options) => ol.order data-order {
                    @for place in 0..*places {
                        li {
                            @let picked = self.values.get(place).map_or("", String::as_str);
                            select name=(name) aria-label={ "Place " (place + 1) } data-before=(picked) {
                                (self.options(options, picked))
                            }
                        }
                    }
                },
                _ => div.dates data-grows {
                    @for date in self.values.iter().map(String::as_str).filter(|it| !it.is_empty()).chain([""; SPARE_DATES]) {
                        input type="date" name=(name) value=(date) aria-label=(label);
                    }
                },
            }
        }
    }

    fn options(&self, options: &Options, picked: &str) -> Markup {
        let is_listed = options.iter().any(|(value, _)| value == picked);
        html! {
            @match self.blank {
                Blank::LeftOut(otherwise) => option value="" { (otherwise) },
                Blank::Removes => option value="" { "None" },
                _ => @if !is_listed { option value="" { "Choose…" } },
            }
            @for (value, called) in options { option value=(value) selected[value == picked] { (called) } }
            // The chosen value may have left the list since it was picked, so it gets an option of its own.
            @if !is_listed && !picked.is_empty() { option value=(picked) selected { (picked) } }
        }
    }
}
