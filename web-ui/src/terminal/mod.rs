//! The Terminal panel. Its input is a plain text area, so input methods, paste and screen readers just work.

mod screen;

use skep_protocol::{Event, Reply, Request, Typed, byte_offset, utf16_length};
use wasm_bindgen_futures::spawn_local;
use web_sys::{AbortController, Element, HtmlTextAreaElement};
use yew::prelude::*;

use self::screen::{Ink, Run, Screen, common_start};
use crate::dom;
use crate::env::{Env, use_env};
use crate::hooks::{Local, use_local};
use crate::state::{Action, Dialog};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// It stays alive while another panel is on show.
    pub shown: bool,
    /// Stops the work that is under way.
    pub cancel: Option<AbortController>,
}

#[derive(Clone)]
struct Terminal {
    env: Env,
    screen: Local<Screen>,
    input: NodeRef,
}

#[component]
pub fn TerminalPanel(Props { shown, cancel }: &Props) -> Html {
    let node = use_node_ref();
    let terminal = Terminal { env: use_env(), screen: use_local(), input: use_node_ref() };
    let Terminal { env, input, .. } = &terminal;
    use_effect_with(
        *shown,
        with!([terminal] move |shown: &bool| {
            // Arrow keys that pass along the tabs keep the focus there.
            if *shown && !dom::focused().is_some_and(|focused| focused.matches(":focus-visible") == Ok(true)) {
                dom::focus(terminal.input.cast());
            }
            if *shown && terminal.screen.get().prompt.is_none() {
                terminal.send(vec![Typed::Nothing]);
            }
        }),
    );
    let screen = terminal.screen.get();
    let end = screen.runs.back().map(|run| (run.id, run.text.len()));
    use_effect_with(
        (*shown, end, screen.working),
        with!([node] move |_: &_| {
            node.cast::<Element>().iter().for_each(|console| console.set_scroll_top(console.scroll_height()));
        }),
    );

    let onkeydown = with!([terminal, cancel] move |event: KeyboardEvent| {
        // Safari ends a composition before the Enter that confirms it, which it marks with this code.
        let composing = event.is_composing() || event.key_code() == 229;
        if !composing && terminal.press(&event, cancel.as_ref()).is_some() {
            event.prevent_default();
        }
    });
    let oninput = with!([terminal] move |_| terminal.fit_input());
    let onclick = with!([input] move |_| {
        if dom::window().get_selection().ok().flatten().is_none_or(|selection| selection.is_collapsed()) {
            dom::focus(input.cast());
        }
    });
    let run = |Run { id, ink, text }: &Run| html! { <span key={*id} class={["prompt", "", "faint"][*ink as usize]}>{text}</span> };
    let prompt = screen.prompt.as_ref().filter(|_| !screen.working);
    let advice = t!(
        env,
        "Try hive, beeline, hadoop fs -ls / or vi notes.txt. Tab completes, and Ctrl+C stops.",
        "可以输入 hive、beeline、hadoop fs -ls / 或 vi notes.txt。按 Tab 补全，按 Ctrl+C 中止。"
    );
    html! {
        <div ref={node} class="console terminal scroller" hidden={!shown} {onclick}>
            <p class="faint">{advice}</p>
            <div role="log" aria-label={t!(env, "Terminal output", "终端输出")}>{for screen.runs.iter().map(run)}</div>
            <div class="input" aria-busy={dom::aria(prompt.is_none())}>
                <span class="prompt">{prompt.map(|prompt| prompt.text.clone())}</span>
                <textarea ref={input} rows="1" class={prompt.filter(|prompt| prompt.secret).map(|_| "secret")}
                    aria-label={t!(env, "Terminal input", "终端输入")} spellcheck="false" autocapitalize="off"
                    autocomplete="off" autocorrect="off" enterkeyhint="send" {onkeydown} {oninput} />
            </div>
        </div>
    }
}

impl Terminal {
    fn field(&self) -> Option<HtmlTextAreaElement> {
        self.input.cast()
    }

    fn set_input(&self, text: &str) {
        self.field().iter().for_each(|field| field.set_value(text));
        self.fit_input();
    }

    fn fit_input(&self) {
        let Some(field) = self.field() else { return };
        field.remove_attribute("style").ok();
        field.set_attribute("style", &format!("height:{}px", field.scroll_height())).ok();
    }

    /// `None` leaves the key to the browser.
    fn press(&self, event: &KeyboardEvent, cancel: Option<&AbortController>) -> Option<()> {
        let field = self.field()?;
        let (text, cursor) = (field.value(), field.selection_start().ok()??);
        let (before, after) = text.split_at(byte_offset(&text, cursor));
        let has_selection = field.selection_end().ok()? != Some(cursor);
        match (&*event.key(), event.ctrl_key()) {
            _ if event.shift_key() || event.alt_key() || event.meta_key() => return None,
            ("Enter", _) => {
                self.set_input("");
                let lines = text.strip_suffix('\n').unwrap_or(&text).split('\n');
                self.send(lines.map(|line| Typed::Line(line.to_owned())).collect());
            }
            ("ArrowUp", false) if !before.contains('\n') => self.recall(true, text),
            ("ArrowDown", false) if !after.contains('\n') => self.recall(false, text),
            // On an empty line Tab moves on, so that the keyboard is never trapped.
            ("Tab", false) if !text.is_empty() => self.complete(before.to_owned(), after.to_owned()),
            ("c", true) if self.screen.get().working => {
                self.screen.update(|screen| screen.waiting.clear());
                cancel?.abort();
            }
            ("c", true) if !has_selection => {
                self.set_input("");
                self.screen.update(|screen| screen.echo(&format!("{text}^C")));
                self.send(vec![Typed::Interrupt]);
            }
            ("d", true) if text.is_empty() => self.send(vec![Typed::EndOfInput]),
            ("l", true) => self.screen.update(Screen::clear),
            ("u", true) => self.set_input(after),
            _ => return None,
        }
        Some(())
    }

    fn recall(&self, back: bool, current: String) {
        self.screen.update(|screen| screen.recall(back, current).iter().for_each(|line| self.set_input(line)));
    }

    fn complete(&self, before: String, after: String) {
        let request = Request::CompleteCommand { line: before.clone() };
        let terminal = self.clone();
        let insert = move |reply| {
            let typed = format!("{before}{after}");
            let (Reply::Completions(found), Some(field)) =
                (reply, terminal.field().filter(|field| field.value() == typed))
            else {
                return;
            };
            let words: Vec<&str> = found.candidates.iter().map(|candidate| &*candidate.label).collect();
            let ending = if matches!(words[..], [only] if !only.ends_with('/')) { " " } else { "" };
            let completed = format!("{}{}{ending}", &before[..byte_offset(&before, found.from)], common_start(&words));
            if completed.len() > before.len() {
                terminal.set_input(&format!("{completed}{after}"));
                field.set_selection_range(utf16_length(&completed), utf16_length(&completed)).ok();
            } else if words.len() > 1 {
                terminal.screen.update(|screen| {
                    screen.echo(&typed);
                    screen.print(Ink::Faint, &(words.join("  ") + "\n"));
                });
            }
        };
        self.env.ask_then(request, insert.into());
    }

    /// Lines go one at a time, each shown at the prompt that the one before left.
    fn send(&self, typed: Vec<Typed>) {
        let mut was_working = false;
        self.screen.update(|screen| {
            screen.waiting.extend(typed);
            was_working = std::mem::replace(&mut screen.working, true);
        });
        if !was_working {
            spawn_local(self.clone().work());
        }
    }

    async fn work(self) {
        loop {
            let mut next = None;
            self.screen.update(|screen| {
                next = screen.waiting.pop_front();
                screen.working = next.is_some();
                match &next {
                    Some(Typed::Line(line)) => screen.echo(line),
                    Some(Typed::EndOfInput) => screen.echo(""),
                    _ => screen.end_line(),
                }
            });
            let Some(typed) = next else { return };
            let request = Request::Terminal { typed, language: self.env.language };
            let terminal = self.clone();
            let answer = self.env.perform(request, None, Callback::from(move |event| terminal.hear(event))).await;
            self.screen.update(|screen| match answer {
                Ok(Reply::Prompt(prompt)) => screen.prompt = Some(prompt),
                other => {
                    screen.waiting.clear();
                    screen.print(Ink::Faint, &other.err().map(|failure| failure.line + "\n").unwrap_or_default());
                }
            });
        }
    }

    fn hear(&self, event: Event) {
        match event {
            Event::Printed { text, is_stderr } => {
                self.screen.update(|screen| screen.print(if is_stderr { Ink::Faint } else { Ink::Plain }, &text))
            }
            Event::Cleared => self.screen.update(Screen::clear),
            Event::Edit { file, is_new } => {
                self.env.dispatch(Action::ShowDialog(Some(Dialog::EditFile { file, is_new })))
            }
            about_a_statement => self.env.dispatch(Action::Heard(about_a_statement)),
        }
    }
}
