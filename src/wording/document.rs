//! The text of an answer, as a list of parts that a front end lays out. The other modules of `wording/` write to a
//! [`Document`]. The program lays it out in `cli/layout.rs`, and JSON gives it as the `text` of a reply.

use serde::Serialize;

use crate::text::Message;

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Document(pub(crate) Vec<Part>);

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Part {
    /// The answer itself.
    Headline {
        text: Message,
    },
    /// Text to wrap, with a hanging indent after its lead. The lead may be a label, a number or empty.
    Paragraph {
        lead: String,
        text: Message,
    },
    /// What went wrong at a prompt, or what to watch for.
    Warning {
        text: Message,
    },
    /// Text that is never wrapped, since the user may paste it.
    Line {
        text: Message,
    },
    Gap,
    Grid {
        columns: Vec<GridColumn>,
        rows: Vec<Vec<String>>,
    },
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct GridColumn {
    pub(crate) heading: String,
    pub(crate) right: bool,
}

impl Document {
    pub(crate) fn of(write: impl FnOnce(&mut Self)) -> Self {
        let mut doc = Self::default();
        write(&mut doc);
        doc
    }

    pub(crate) fn headline(&mut self, text: impl Into<Message>) {
        self.0.push(Part::Headline { text: text.into() });
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<Message>) {
        self.wrapped("", text);
    }

    /// A paragraph that hangs from a short label.
    pub(crate) fn field(&mut self, label: &str, text: impl Into<Message>) {
        self.wrapped(&format!("{label:<6} "), text);
    }

    /// An item of a numbered list.
    pub(super) fn numbered(&mut self, number: usize, text: impl Into<Message>) {
        self.wrapped(&format!("{number:>3}. "), text);
    }

    pub(crate) fn wrapped(&mut self, lead: &str, text: impl Into<Message>) {
        self.0.push(Part::Paragraph { lead: lead.to_owned(), text: text.into() });
    }

    pub(crate) fn warning(&mut self, text: impl Into<Message>) {
        self.0.push(Part::Warning { text: text.into() });
    }

    pub(crate) fn line(&mut self, text: impl Into<Message>) {
        self.0.push(Part::Line { text: text.into() });
    }

    /// Applies [`Message::without_keys`] to each part, and drops the parts of which nothing is left.
    pub(crate) fn without_keys(mut self) -> Self {
        self.0.retain_mut(|part| match part {
            Part::Headline { text } | Part::Paragraph { text, .. } | Part::Warning { text } | Part::Line { text } => {
                text.without_keys().map(|shorter| *text = shorter).is_some()
            }
            Part::Gap | Part::Grid { .. } => true,
        });
        self
    }

    /// A blank line, unless there is one already.
    pub(crate) fn gap(&mut self) {
        if !matches!(self.0.last(), Some(Part::Gap)) {
            self.0.push(Part::Gap);
        }
    }

    /// A table. Each heading begins with `<` or `>`, for a column that is set left or right.
    pub(crate) fn grid(&mut self, headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) {
        let column = |heading: &str| GridColumn { heading: heading[1..].to_owned(), right: heading.starts_with('>') };
        let columns = headings.iter().map(|heading| column(heading.as_ref())).collect();
        self.0.push(Part::Grid { columns, rows: rows.into_iter().collect() });
    }
}
