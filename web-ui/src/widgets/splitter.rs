//! The handle between two panes, moved by pointer or by arrow keys.

use web_sys::Element;
use yew::prelude::*;

const KEY_STEP: i32 = 24;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    /// It stands upright, between a left and a right pane.
    pub upright: bool,
    /// The size of the pane before it, in pixels.
    pub size: i32,
    pub least: i32,
    pub most: i32,
    pub on_resize: Callback<i32>,
}

#[component]
pub fn Splitter(props: &Props) -> Html {
    let &Props { upright, least, most, .. } = props;
    let most = most.max(least);
    let size = props.size.clamp(least, most);
    let node = use_node_ref();
    let grip = use_mut_ref(|| 0);
    let resize = props.on_resize.reform(move |size: i32| size.clamp(least, most));
    let along = move |event: &PointerEvent| if upright { event.client_x() } else { event.client_y() };

    let onpointerdown = with!([node, grip] move |event: PointerEvent| {
        *grip.borrow_mut() = along(&event) - size;
        node.cast::<Element>().map(|handle| handle.set_pointer_capture(event.pointer_id()));
    });
    let onpointermove = with!([node, resize] move |event: PointerEvent| {
        if node.cast::<Element>().is_some_and(|handle| handle.has_pointer_capture(event.pointer_id())) {
            resize.emit(along(&event) - *grip.borrow());
        }
    });
    let onkeydown = move |event: KeyboardEvent| match &*event.key() {
        "ArrowLeft" | "ArrowUp" => resize.emit(size - KEY_STEP),
        "ArrowRight" | "ArrowDown" => resize.emit(size + KEY_STEP),
        _ => {}
    };
    html! {
        <div ref={node} class="splitter" role="separator" tabindex="0" aria-label={&props.label}
            aria-orientation={if upright { "vertical" } else { "horizontal" }} aria-valuenow={size.to_string()}
            aria-valuemin={least.to_string()} aria-valuemax={most.to_string()}
            {onpointerdown} {onpointermove} {onkeydown} />
    }
}
