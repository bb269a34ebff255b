//! Things that an author puts on a map.

use crate::Point;
use serde::{Deserialize, Serialize};

/// A house, a chest, a creature's spawn. The world's table of kinds says how each looks and behaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Object {
    /// The kind's name, in lower case.
    pub kind: String,
    /// The tile it stands on.
    pub at: Point,
    /// Its `key=value` pairs in file order, with keys in lower case.
    pub properties: Vec<(String, String)>,
}

impl Object {
    /// An object with no properties.
    pub fn new(kind: &str, at: Point) -> Self {
        Self { kind: kind.to_lowercase(), at, properties: Vec::new() }
    }

    /// This object with a property set.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        let (key, value) = (key.to_lowercase(), value.to_string());
        match self.properties.iter_mut().find(|(known, _)| *known == key) {
            Some(pair) => pair.1 = value,
            None => self.properties.push((key, value)),
        }
        self
    }

    /// A property's text.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.properties.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// A property written `X,Y`, such as a portal's `to`.
    pub fn point(&self, key: &str) -> Option<Point> {
        self.get(key)?.parse().ok()
    }

    /// The name that the author gave it.
    pub fn name(&self) -> Option<&str> {
        self.get("name")
    }

    /// Degrees clockwise from north, from 0 up to 360.
    pub fn heading(&self) -> f32 {
        self.get("heading").and_then(degrees).map_or(0.0, |heading| heading.rem_euclid(360.0))
    }

    /// Says why a map file could not hold this object, if it could not.
    pub fn check(&self) -> Result<(), String> {
        let word = |text: &str| {
            let allowed = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || "_-.".contains(c);
            (1..=MAX_WORD).contains(&text.len()) && text.chars().all(allowed)
        };
        if self.properties.len() > MAX_PROPERTIES {
            return Err(format!("an object has at most {MAX_PROPERTIES} properties"));
        }
        let keys = self.properties.iter().map(|(key, _)| key);
        if let Some(bad) = [&self.kind].into_iter().chain(keys).find(|text| !word(text)) {
            let bad = crate::tile::excerpt(bad);
            return Err(format!(
                "{bad:?} cannot be a kind or a key: use 1 to {MAX_WORD} letters, digits or _"
            ));
        }
        for (index, (key, value)) in self.properties.iter().enumerate() {
            if self.properties[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(format!("{key} is given twice"));
            } else if value.len() > MAX_VALUE {
                return Err(format!("{key} is longer than {MAX_VALUE} bytes"));
            } else if key == "heading" && degrees(value).is_none() {
                return Err("heading must be a number of degrees".into());
            }
        }
        Ok(())
    }
}

const MAX_WORD: usize = 64;
const MAX_PROPERTIES: usize = 32;
const MAX_VALUE: usize = 1024;

fn degrees(text: &str) -> Option<f32> {
    text.parse().ok().filter(|value: &f32| value.is_finite())
}
