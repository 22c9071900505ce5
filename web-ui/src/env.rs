//! What every component shares: the engine, the language, and a way to change the state.

use std::fmt::Arguments;
use std::ops::Deref;
use std::rc::Rc;

use skep_protocol::{Language, Text};
use yew::prelude::*;

use crate::engine::Engine;
use crate::place::Place;
use crate::state::{Action, Notice};

/// Words in the user's language: `t!(env, "{count} rows", "{count} 行")`.
macro_rules! t {
    ($env:expr, $en:literal, $zh:literal $(, $($argument:tt)*)?) => {
        $env.choose(format_args!($en $(, $($argument)*)?), format_args!($zh $(, $($argument)*)?))
    };
}

/// A closure that owns clones of the named variables: `with!([env] move |_| env.dispatch(..))`.
macro_rules! with {
    ([$($name:ident),*] $closure:expr) => {{
        $(let $name = $name.clone();)*
        $closure
    }};
}

/// Large data that is compared by identity, so that passing it to a component costs nothing.
#[derive(Debug, Default)]
pub struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T: Clone> Shared<T> {
    /// Copies the value first if a component still holds it, which is how that component sees the change.
    pub fn edit(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone, PartialEq)]
pub struct Env {
    pub engine: Engine,
    pub place: Shared<Place>,
    pub language: Language,
    /// Goes up whenever the warehouse may have changed.
    pub revision: u32,
    /// A script or an upload is under way.
    pub busy: bool,
    /// What the user is being told. An open dialog shows it, since it covers the page.
    pub notice: Option<Shared<Notice>>,
    pub actions: Callback<Action>,
}

impl Env {
    pub fn dispatch(&self, action: Action) {
        self.actions.emit(action);
    }

    /// A click handler that dispatches `action`.
    pub fn on(&self, action: Action) -> Callback<MouseEvent> {
        self.actions.reform(move |_| action.clone())
    }

    pub fn choose(&self, english: Arguments, chinese: Arguments) -> AttrValue {
        let words = if self.language == Language::Zh { chinese } else { english };
        words.as_str().map_or_else(|| words.to_string().into(), AttrValue::Static)
    }

    pub fn say(&self, text: &Text) -> AttrValue {
        text.get(self.language).to_owned().into()
    }
}

#[hook]
pub fn use_env() -> Env {
    use_context().expect("panels are drawn inside an Env")
}
