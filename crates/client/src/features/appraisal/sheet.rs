//! The headed lines in which an appraisal is laid out.

use arwic_protocol::{Highlight, PropertyBool, PropertyFloat, PropertyInt, PropertyString};
use serde::Serialize;

/// Lines of an appraisal that belong together.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AppraisalSection {
    /// Its heading.
    pub title: String,
    /// Never empty.
    pub lines: Vec<AppraisalLine>,
    /// Whether its values are sentences, which belong under their labels and not beside them.
    #[serde(skip)]
    pub is_prose: bool,
}

/// One thing that an appraisal shows.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AppraisalLine {
    /// What it is about.
    pub label: String,
    /// The figure or the words.
    pub value: String,
    /// What sets it apart, if anything.
    pub mark: Option<AppraisalMark>,
}

/// Why a line of an appraisal stands out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AppraisalMark {
    /// A spell has improved the figure, or it beats that of the item worn.
    Better,
    /// A spell has harmed the figure, or it falls short of that of the item worn.
    Worse,
    /// The player does not meet this requirement.
    Unmet,
}

impl AppraisalMark {
    /// The mark of the figure that has this bit in a profile's highlight.
    pub(super) fn of(highlight: Option<Highlight>, bit: u16) -> Option<Self> {
        let highlight = highlight.filter(|it| it.enchanted & bit != 0)?;
        Some(if highlight.improved & bit != 0 { Self::Better } else { Self::Worse })
    }
}

impl AppraisalSection {
    pub(super) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), lines: Vec::new(), is_prose: false }
    }

    pub(super) fn prose(title: &str) -> Self {
        Self { is_prose: true, ..Self::new(title) }
    }

    /// Adds a line if there is a value.
    pub(super) fn add(&mut self, label: &str, value: Option<impl ToString>) {
        self.add_marked(label, value, None);
    }

    pub(super) fn add_marked(
        &mut self,
        label: &str,
        value: Option<impl ToString>,
        mark: Option<AppraisalMark>,
    ) {
        self.lines.extend(value.map(|value| AppraisalLine {
            label: label.to_owned(),
            value: value.to_string(),
            mark,
        }));
    }

    /// Adds a line that lists the words, if there are any.
    pub(super) fn add_list(&mut self, label: &str, words: impl IntoIterator<Item = impl ToString>) {
        let words = Vec::from_iter(words.into_iter().map(|word| word.to_string()));
        self.add(label, (!words.is_empty()).then(|| words.join(", ")));
    }
}

/// Short ways to read the server's tables.
pub(super) trait Properties {
    fn int(&self, key: PropertyInt) -> Option<i32>;
    fn float(&self, key: PropertyFloat) -> Option<f64>;
    fn is(&self, key: PropertyBool) -> bool;
    fn text(&self, key: PropertyString) -> Option<&str>;

    fn positive(&self, key: PropertyInt) -> Option<i32> {
        self.int(key).filter(|value| *value > 0)
    }
}

impl Properties for arwic_protocol::Appraisal {
    fn int(&self, key: PropertyInt) -> Option<i32> {
        self.ints.get(key).copied()
    }

    fn float(&self, key: PropertyFloat) -> Option<f64> {
        self.floats.get(key).copied()
    }

    fn is(&self, key: PropertyBool) -> bool {
        self.bools.get(key) == Some(&true)
    }

    fn text(&self, key: PropertyString) -> Option<&str> {
        self.strings.get(key).map(String::as_str).filter(|text| !text.is_empty())
    }
}

/// A number to two decimal places at most.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

/// A factor as a bonus, such as `+13%` for 1.13. None for a factor that changes nothing.
pub(super) fn bonus(factor: f64) -> Option<String> {
    let percent = rounded((factor - 1.0) * 100.0);
    (percent != 0.0).then(|| format!("{percent:+}%"))
}

/// The names of the bits that are set.
pub(super) fn named_bits(bits: u32, names: &[(u32, &'static str)]) -> Vec<&'static str> {
    names.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, name)| *name).collect()
}
