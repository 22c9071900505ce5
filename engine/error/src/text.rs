//! Skep's own explanations, which come in both of its languages.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Zh,
}

/// One message in English and Simplified Chinese. Make it with [`text!`](crate::text).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub en: String,
    pub zh: String,
}

impl Text {
    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::Zh => &self.zh,
        }
    }
}

/// Formats a [`Text`]: `text!("Did you mean {name}?", "是不是 {name}？")`.
#[macro_export]
macro_rules! text {
    ($en:literal, $zh:literal $(, $($argument:tt)*)?) => {
        $crate::Text { en: format!($en $(, $($argument)*)?), zh: format!($zh $(, $($argument)*)?) }
    };
}
