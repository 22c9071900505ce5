//! Small bridges to JavaScript that every kind of worker needs.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::{Array, ArrayBuffer, Reflect, Uint8Array};
use skep_store::Buffer;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, EventTarget, MessageChannel, MessageEvent};

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Turns a panic into an exception that carries its message. The worker's script reports that and closes.
pub fn throw_on_panic() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string().replace('\n', " "))));
}

pub fn on_message(target: &EventTarget, mut receive: impl FnMut(JsValue) + 'static) -> EventListener {
    EventListener::new(target, "message", move |event| receive(event.unchecked_ref::<MessageEvent>().data()))
}

pub fn object(fields: &[(&str, &JsValue)]) -> JsValue {
    let object = js_sys::Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &JsValue::from_str(name), value).expect("a plain object takes any property");
    }
    object.into()
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &JsValue::from_str(name)).unwrap_or_default()
}

pub fn pair(first: impl Into<JsValue>, second: impl Into<JsValue>) -> JsValue {
    Array::of2(&first.into(), &second.into()).into()
}

/// Copies out of wasm memory.
pub fn export_bytes(bytes: &[u8]) -> ArrayBuffer {
    Uint8Array::from(bytes).buffer()
}

/// Copies into wasm memory.
pub fn import_bytes(bytes: &ArrayBuffer) -> Buffer {
    Buffer::from_vec(Uint8Array::new(bytes).to_vec())
}

/// Calls back on a later turn of the event loop, so that waiting messages are read first. A timer would wait 4 ms.
pub struct NextTurn {
    channel: MessageChannel,
    requested: Rc<Cell<bool>>,
    _listener: EventListener,
}

impl NextTurn {
    pub fn new(mut callback: impl FnMut() + 'static) -> Self {
        let channel = MessageChannel::new().expect("workers have message channels");
        let requested = Rc::new(Cell::new(false));
        let flag = requested.clone();
        let listener = on_message(&channel.port1(), move |_| {
            flag.set(false);
            callback();
        });
        channel.port1().start();
        Self { channel, requested, _listener: listener }
    }

    pub fn is_requested(&self) -> bool {
        self.requested.get()
    }

    pub fn request(&self) {
        if !self.requested.replace(true) {
            self.channel.port2().post_message(&JsValue::UNDEFINED).expect("undefined can be posted");
        }
    }
}
