//! What is typed in the terminal, and how it asks for more.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Typed {
    /// Only asks for the prompt.
    Nothing,
    Line(String),
    /// Ctrl-C at a prompt.
    Interrupt,
    /// Ctrl-D.
    EndOfInput,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prompt {
    pub text: String,
    /// What is typed next is a password.
    pub secret: bool,
    /// Of the program at the prompt, oldest first.
    pub history: Vec<String>,
}
