//! The HQL editor, with its underlines and its bar of fixes, and the plain editor for files.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use skep_protocol::{Failure, Reply, Request, Scope, TextRange};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::bridge::{Editor, from_js, to_js};
use crate::env::{Env, use_env};
use crate::hooks::{use_answer, use_settled};
use crate::widgets::{Button, Icon};

/// Lets a toolbar outside the editor ask what is selected.
#[derive(Clone, Default)]
pub struct EditorHandle(Rc<RefCell<Option<Rc<Editor>>>>);

impl PartialEq for EditorHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl EditorHandle {
    fn with<T>(&self, action: impl FnOnce(&Editor) -> T) -> Option<T> {
        let editor = self.0.borrow().clone();
        editor.map(|editor| action(&editor))
    }

    /// The statement at the cursor; or else the selection, or everything if there is none.
    pub fn scope(&self, one_statement: bool) -> Scope {
        let selection: TextRange = self.with(Editor::selection).and_then(from_js).unwrap_or_default();
        match selection {
            _ if one_statement => Scope::StatementAt(selection.to),
            TextRange { from, to } if from == to => Scope::All,
            _ => Scope::Selection(selection),
        }
    }

    pub fn focus(&self, position: Option<u32>) {
        self.with(|editor| editor.focus(position));
    }
}

#[derive(Properties, PartialEq)]
pub struct TextProps {
    pub handle: EditorHandle,
    pub label: AttrValue,
    #[prop_or_default]
    pub hint: AttrValue,
    /// Each document has its own undo history.
    #[prop_or_default]
    pub document: u32,
    pub text: AttrValue,
    #[prop_or_default]
    pub completing: bool,
    pub on_change: Callback<String>,
    /// Ctrl+Enter, and whether Shift was down too.
    pub on_submit: Callback<bool>,
}

#[component]
pub fn TextEditor(props: &TextProps) -> Html {
    let env = use_env();
    let shared_env = use_mut_ref(|| env.clone());
    *shared_env.borrow_mut() = env;
    let node = use_node_ref();
    let handlers = use_mut_ref(|| (Callback::noop(), Callback::noop()));
    *handlers.borrow_mut() = (props.on_change.clone(), props.on_submit.clone());
    let (handle, completing) = (props.handle.clone(), props.completing);

    use_effect_with(
        (),
        with!([node, handle] move |()| {
            let on_change = Closure::<dyn Fn(String)>::new(with!([handlers] move |text| handlers.borrow().0.emit(text)));
            let on_submit = Closure::<dyn Fn(bool)>::new(move |shift| handlers.borrow().1.emit(shift));
            let complete = if completing { completer(shared_env) } else { JsValue::UNDEFINED };
            let (on_change, on_submit) = (on_change.into_js_value(), on_submit.into_js_value());
            *handle.0.borrow_mut() = node.cast().map(|parent| Rc::new(Editor::new(&parent, on_change, on_submit, complete)));
            move || _ = handle.0.take().map(|editor| editor.destroy())
        }),
    );
    use_effect_with(
        (props.document, props.text.clone()),
        with!([handle] move |(document, text): &(u32, AttrValue)| {
            handle.with(|editor| editor.show(*document, text));
        }),
    );
    use_effect_with((props.label.clone(), props.hint.clone()), move |(label, hint)| {
        handle.with(|editor| editor.set_wording(label, hint));
    });
    html! { <div ref={node} class="editor" /> }
}

fn completer(env: Rc<RefCell<Env>>) -> JsValue {
    let complete = move |script: String, cursor: u32| {
        let Env { engine, language, .. } = env.borrow().clone();
        wasm_bindgen_futures::future_to_promise(async move {
            match engine.ask(&Request::Complete { script, cursor, language }).await {
                Ok(Reply::Completions(completions)) => Ok(to_js(&completions)),
                _ => Ok(JsValue::UNDEFINED),
            }
        })
    };
    Closure::<dyn Fn(String, u32) -> js_sys::Promise>::new(complete).into_js_value()
}

#[derive(Properties, PartialEq)]
pub struct HqlProps {
    pub handle: EditorHandle,
    pub document: u32,
    pub text: AttrValue,
    /// Whether to look for mistakes before it is run.
    #[prop_or(true)]
    pub checking: bool,
    /// Why this very text failed when it ran.
    pub failure: Option<Failure>,
    pub on_change: Callback<String>,
    pub on_run: Callback<Scope>,
}

#[derive(PartialEq, Serialize)]
struct Underline {
    from: u32,
    to: u32,
    message: String,
}

#[component]
pub fn HqlEditor(props: &HqlProps) -> Html {
    let HqlProps { handle, document, text, checking, failure, on_change, on_run } = props;
    let env = use_env();
    use_effect_with(
        (),
        with!([env, handle] move |()| {
            wasm_bindgen_futures::spawn_local(async move {
                if let Ok(Reply::Keywords(keywords)) = env.engine.ask(&Request::Keywords).await {
                    handle.with(|editor| editor.set_keywords(to_js(&keywords)));
                }
            });
        }),
    );

    let settled = use_settled(text.clone(), 500);
    let check = use_answer(checking.then(|| Request::Check { script: settled.to_string() }));
    let current = !checking || matches!(check.request(), Some(Request::Check { script }) if script == text.as_str());
    let found = match check.reply() {
        Some(Reply::Problems(problems)) if *checking => &problems[..],
        _ => &[],
    };

    // While the check lags behind the typing, the old underlines move with the text.
    let underlines = current.then(|| found.iter().chain(failure).filter_map(underline).collect::<Vec<_>>());
    use_effect_with(
        underlines,
        with!([handle] move |underlines: &Option<Vec<Underline>>| {
            if let Some(underlines) = underlines {
                handle.with(|editor| editor.underline(to_js(underlines)));
            }
        }),
    );

    let on_submit = on_run.reform(with!([handle] move |shift| handle.scope(shift)));
    let hint = t!(env, "Type HiveQL here. Ctrl+Enter runs it.", "在这里输入 HiveQL，按 Ctrl+Enter 运行。");
    let problem = found.iter().chain(failure).find(|problem| problem.fix.is_some()).or(found.first());
    html! {
        <>
            <TextEditor handle={handle.clone()} label={t!(env, "HiveQL editor", "HiveQL 编辑器")} {hint} document={*document}
                {text} completing=true {on_change} {on_submit} />
            if let Some(problem) = problem { {problem_bar(&env, props, problem, current)} }
        </>
    }
}

fn underline(problem: &Failure) -> Option<Underline> {
    problem.range.map(|TextRange { from, to }| Underline { from, to, message: problem.line.clone() })
}

fn problem_bar(env: &Env, props: &HqlProps, problem: &Failure, current: bool) -> Html {
    let HqlProps { handle, text, on_change, .. } = props;
    let position = problem.range.map(|range| range.from);
    let words = problem.hint.as_ref().map_or_else(|| problem.line.clone().into(), |hint| env.say(hint));
    let go_there = Button::new(words.clone(), with!([handle] move |_| handle.focus(position)));
    let fix = problem.fix.clone().map(|fix| {
        let label = env.say(&fix.label);
        let apply = with!([handle, text, on_change] move |_| {
            on_change.emit(fix.apply(&text));
            handle.focus(None);
        });
        Button::new(label, apply).icon(Icon::Wand).disabled(!current).html()
    });
    html! { <div class="problem">{go_there.icon(Icon::Alert).look("quiet").title(words).html()}{fix}</div> }
}
