//! Small line drawings, which take the color of the text around them.

use maud::{Markup, Render, html};

/// An icon is decoration, so it always stands beside words or inside something that has a label.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Icon(&'static str);

impl Icon {
    pub const BALL: Self = Self("M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M10.5 8v.5M14.5 8v.5M12.5 12v.5");
    pub const BARS: Self = Self("M4 20h16M7 16v-4M12 16V8M17 16V4");
    pub const BOOK: Self =
        Self("M12 6c-2-1.5-5-2-8-1.5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-13c-3-.5-6 0-8 1.5v13");
    pub const CALENDAR: Self = Self("M4 6h16v14H4zM4 10.5h16M8 3v4M16 3v4");
    pub const CHECKLIST: Self = Self("M4 6l2 2 3-4M4 13l2 2 3-4M13 7h7M13 14h7M4 20h16");
    pub const FRAME: Self = Self("M4 4h16v16H4zM11 4v9h9M14 7l3 3M17 7l-3 3M8 16.5h5");
    pub const HELP: Self = Self(
        "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2 1-1.2 1.8M12 16.5v.2",
    );
    pub const HOME: Self = Self("M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z");
    pub const LIVE: Self = Self(
        "M12 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2M8.5 8.5a5 5 0 0 0 0 7M15.5 8.5a5 5 0 0 1 0 7M5.5 5.5a9 9 0 0 0 0 13M18.5 5.5a9 9 0 0 1 0 13",
    );
    pub const MONEY: Self =
        Self("M3 6h18v12H3zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M6.5 12h.2M17.3 12h.2");
    pub const MORE: Self = Self("M4 6h16M4 12h16M4 18h16");
    pub const PENCIL: Self = Self("M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5");
    pub const PEOPLE: Self = Self(
        "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M3 20a6 6 0 0 1 12 0M16 4.5a3.5 3.5 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
    );
    pub const PERSON: Self = Self("M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 21a7 6 0 0 1 14 0");
    pub const PRINTER: Self = Self("M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z");
    pub const RISING: Self = Self("M3 17l6-6 4 4 8-8M15 7h6v6");
    pub const STAR: Self = Self("M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z");
    pub const TROPHY: Self =
        Self("M8 4h8v6a4 4 0 0 1-8 0zM8 6H4v1a4 4 0 0 0 4 4M16 6h4v1a4 4 0 0 1-4 4M12 14v6M8 20h8");
}

impl Render for Icon {
    fn render(&self) -> Markup {
        html! { svg.icon viewBox="0 0 24 24" width="24" height="24" aria-hidden="true" { path d=(self.0) {} } }
    }
}
