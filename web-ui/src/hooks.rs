//! The hooks that panels share.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use skep_protocol::{Answer, Failure, Reply, Request};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::env::{Shared, use_env};

/// A component's own state. Unlike with `use_state`, a handler never sees an older value.
pub struct Local<T> {
    value: Rc<RefCell<T>>,
    redraw: UseForceUpdateHandle,
}

impl<T> Clone for Local<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), redraw: self.redraw.clone() }
    }
}

impl<T: 'static> Local<T> {
    pub fn get(&self) -> Ref<'_, T> {
        self.value.borrow()
    }

    pub fn update(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.value.borrow_mut());
        self.redraw.force_update();
    }

    /// A handler that changes the state.
    pub fn on<Input>(&self, change: impl Fn(&mut T, Input) + 'static) -> Callback<Input> {
        let local = self.clone();
        Callback::from(move |input| local.update(|value| change(value, input)))
    }
}

#[hook]
pub fn use_local<T: Default + 'static>() -> Local<T> {
    Local { value: use_mut_ref(T::default), redraw: use_force_update() }
}

#[hook]
pub fn use_local_from<T: 'static, First: FnOnce() -> T>(first: First) -> Local<T> {
    Local { value: use_mut_ref(first), redraw: use_force_update() }
}

/// The engine's latest answer, which stays on show while a newer one is on its way.
#[derive(Clone, Default, PartialEq)]
pub struct Latest(Option<Shared<(Request, Answer)>>);

impl Latest {
    pub fn request(&self) -> Option<&Request> {
        self.0.as_ref().map(|answered| &answered.0)
    }

    pub fn reply(&self) -> Option<&Reply> {
        self.0.as_ref()?.1.as_ref().ok()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.0.as_ref()?.1.as_ref().err()
    }
}

#[derive(Default)]
struct Asking {
    latest: Latest,
    waiting: Option<Request>,
    in_flight: bool,
}

/// Asks whenever the request or the warehouse changes. One request is in flight at a time, and those overtaken
/// meanwhile are never sent, so that typing and scrolling cannot build up a queue.
#[hook]
pub fn use_answer(request: Option<Request>) -> Latest {
    let env = use_env();
    let asking = use_local::<Asking>();
    let latest = asking.get().latest.clone();
    use_effect_with((request, env.revision), move |(request, _)| {
        let mut state = asking.value.borrow_mut();
        state.waiting = request.clone();
        if std::mem::replace(&mut state.in_flight, true) {
            return;
        }
        drop(state);
        spawn_local(async move {
            let next = || asking.value.borrow_mut().waiting.take();
            while let Some(request) = next() {
                let answer = env.engine.ask(&request).await;
                asking.update(|asking| asking.latest = Latest(Some(Shared::new((request, answer)))));
            }
            asking.value.borrow_mut().in_flight = false;
        });
    });
    latest
}

/// `text`, once it has stood still for a moment.
#[hook]
pub fn use_settled(text: AttrValue, milliseconds: u32) -> AttrValue {
    let settled = use_state(|| text.clone());
    let current = (*settled).clone();
    use_effect_with(text, move |text| {
        let timer = gloo_timers::callback::Timeout::new(milliseconds, with!([text] move || settled.set(text)));
        move || drop(timer)
    });
    current
}
