//! What the body of a request or a reply holds.

use super::shape::Shape;

pub enum BodyContent {
    Json(Shape),
    List(Shape),
    /// Server-sent events, each of which has data of this shape.
    Events(Shape),
    /// A report's rows.
    Rows,
    /// A file of this media type.
    File(&'static str),
}
