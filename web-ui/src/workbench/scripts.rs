//! The upper pane: a tab for each open script, the buttons that run it, and the editor.

use skep_protocol::Scope;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::dom;
use crate::editor::{EditorHandle, HqlEditor};
use crate::env::{Env, Shared, use_env};
use crate::state::{Action, Dialog, Naming, Saved, Script, Source, Statement};
use crate::widgets::{Button, Icon};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub saved: Shared<Saved>,
    /// The statement that ran last.
    pub last: Option<Shared<Statement>>,
}

pub fn script_name(env: &Env, script: &Script) -> AttrValue {
    if script.name.is_empty() { t!(env, "Script {}", "脚本 {}", script.id) } else { script.name.clone().into() }
}

#[component]
pub fn Scripts(Props { saved, last }: &Props) -> Html {
    let env = use_env();
    let node = use_node_ref();
    let handle = (*use_memo((), |()| EditorHandle::default())).clone();
    let Script { id, text, .. } = saved.script();
    let source = Source { script: id, text: text.into() };
    use_effect_with(id, with!([node] move |_: &u32| dom::reveal(dom::find(&node, "[aria-current]"))));

    let on_run = Callback::from(with!([env, source] move |scope: Scope| env.run(source.clone(), scope)));
    let run = |one_statement| on_run.reform(with!([handle] move |_| handle.scope(one_statement)));
    let on_change = env.actions.reform(move |text: String| Action::EditScript { id, text: text.into() });
    let failure =
        last.as_ref().filter(|last| last.source.as_ref() == Some(&source)).and_then(|last| last.failure.clone());
    let add = with!([env, handle] move |_| {
        env.dispatch(Action::NewScript { name: AttrValue::default(), text: AttrValue::default() });
        handle.focus(None);
    });
    let picker = use_node_ref();
    let pick = with!([picker] move |_| picker.cast::<HtmlInputElement>().iter().for_each(|input| input.click()));
    let onchange = with!([env] move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        env.open_scripts(dom::files(input.files()));
        input.set_value("");
    });
    let library = env.on(Action::ShowDialog(Some(Dialog::Library)));
    let tab = |script: &Script| {
        let name = script_name(&env, script);
        let ondblclick = env.on(Action::ShowDialog(Some(Dialog::Name(Naming::Script(script.id, name.to_string())))));
        html! {
            <li key={script.id} aria-current={(script.id == id).then_some("true")} {ondblclick}>
                {Button::new(name.clone(), env.on(Action::ShowScript(script.id))).look("quiet").html()}
                {Button::new(t!(env, "Close {name}", "关闭 {name}"), env.on(Action::CloseScript(script.id))).only(Icon::Close).html()}
            </li>
        }
    };
    html! {
        <section ref={node} class="panel scripts" aria-label={t!(env, "Scripts", "脚本")}>
            <div class="tabbar">
                <ul class="script-tabs">{for saved.scripts.iter().filter(|script| !script.closed).map(tab)}</ul>
                {Button::new(t!(env, "New script", "新建脚本"), add).only(Icon::Plus).html()}
                <input ref={picker} type="file" accept=".hql,.sql,.q,.txt" multiple=true hidden=true {onchange} />
                {Button::new(t!(env, "Open a script file", "打开脚本文件"), pick).only(Icon::Folder).html()}
                <span class="gap" />
                {Button::new(t!(env, "Saved scripts and history", "已保存的脚本和历史记录"), library).only(Icon::Clock).html()}
                {Button::new(t!(env, "This statement", "当前语句"), run(true)).icon(Icon::Step).look("shrinks").disabled(env.busy)
                    .title(t!(env, "Only the statement at the cursor (Ctrl+Shift+Enter)", "只运行光标所在的语句（Ctrl+Shift+Enter）")).html()}
                {Button::new(t!(env, "Run", "运行"), run(false)).icon(Icon::Play).look("primary").disabled(env.busy)
                    .title(t!(env, "The selection, or else everything (Ctrl+Enter)", "运行选中的部分，未选中则运行全部（Ctrl+Enter）")).html()}
            </div>
            <HqlEditor {handle} document={id} text={source.text} {failure} {on_change} {on_run} />
        </section>
    }
}
