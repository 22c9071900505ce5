//! Databases, their tables, and each table's columns.

use skep_protocol::{Catalog, Reply, Request, TableKind, TableName};
use yew::prelude::*;

use super::kind_name;
use crate::env::{Env, Shared, use_env};
use crate::hooks::{use_answer, use_local};
use crate::state::{Action, Dialog, Subject};
use crate::widgets::{Button, Icon, Tree, TreeRow, pending, search_box};

/// With fewer tables than this there is nothing to search.
const SEARCHABLE: usize = 12;
const MOST_LISTED: usize = 300;

/// A database, then a table, then a column; the later ones are empty where a row is not that deep.
type Key = [String; 3];

#[derive(Default)]
struct View {
    filter: AttrValue,
    /// Databases start open, and tables closed.
    toggled: Vec<Key>,
    selected: Key,
}

#[component]
pub fn TableTree() -> Html {
    let env = use_env();
    let local = use_local::<View>();
    let view = local.get();
    let tables = view.toggled.iter().filter(|[_, name, _]| !name.is_empty() && !env.engine.is_sandbox());
    let opened = tables.map(|[database, name, _]| TableName { database: database.clone(), name: name.clone() });
    let answer = use_answer(Some(Request::Catalog { opened: opened.collect() }));
    let mut search = None;
    let content = if let Some(Reply::Catalog(catalog)) = answer.reply() {
        let tables: usize = catalog.databases.iter().map(|database| database.tables.len()).sum();
        search = (tables >= SEARCHABLE || !view.filter.is_empty()).then(|| {
            search_box(
                t!(env, "Find a table", "查找表"),
                view.filter.clone(),
                local.on(|view, text: String| view.filter = text.into()),
            )
        });
        let (keys, rows): (Vec<_>, Vec<_>) = rows(&env, catalog, &view).into_iter().unzip();
        let selected = keys.iter().position(|key| *key == view.selected);
        let keys = Shared::new(keys);
        let on_select =
            local.on(with!([keys] move |view: &mut View, index: usize| view.selected = keys[index].clone()));
        let on_toggle = local.on(with!([keys] move |view: &mut View, index: usize| {
            match view.toggled.iter().position(|key| *key == keys[index]) {
                Some(at) => drop(view.toggled.remove(at)),
                None => view.toggled.push(keys[index].clone()),
            }
        }));
        let on_open = with!([env, on_toggle] move |index: usize| match keys[index].clone() {
            [_, name, _] if name.is_empty() => on_toggle.emit(index),
            [database, name, _] => env.dispatch(Action::Inspect(Some(Subject::Table(TableName { database, name })))),
        });
        let advice = t!(
            env,
            "No tables yet. Run a CREATE TABLE and it appears here.",
            "还没有表。运行 CREATE TABLE 后，表会出现在这里。"
        );
        html! {
            <>
                <Tree label={t!(env, "Tables", "表")} {rows} {selected} {on_select} {on_toggle} {on_open} />
                if tables == 0 { <p class="aside-note">{advice}</p> }
            </>
        }
    } else {
        pending(&env, &answer)
    };
    let action = if env.engine.is_sandbox() {
        let import = env.on(Action::ShowDialog(Some(Dialog::Import(None))));
        Button::new(t!(env, "Make a table from a file", "从文件建表"), import).only(Icon::Wand)
    } else {
        Button::new(t!(env, "Refresh", "刷新"), env.on(Action::WarehouseChanged)).look("quiet")
    };
    html! {
        <section class="panel tables">
            <div class="toolbar"><h2>{t!(env, "Tables", "表")}</h2>{search}{action.html()}</div>
            <div class="scroller">{content}</div>
        </section>
    }
}

fn rows(env: &Env, catalog: &Catalog, view: &View) -> Vec<(Key, TreeRow)> {
    let mut rows = Vec::new();
    let mut add = |names: [&str; 3], icon, detail, open_at_first: Option<bool>| {
        let key = names.map(str::to_owned);
        let depth = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
        let expanded = open_at_first.map(|open| open != view.toggled.contains(&key));
        rows.push((key, TreeRow { expanded, ..TreeRow::new(depth, icon, names[depth].to_owned().into(), detail) }));
        expanded == Some(true)
    };
    let filter = view.filter.trim().to_ascii_lowercase();
    for database in &catalog.databases {
        let tables: Vec<_> = database.tables.iter().filter(|table| table.name.contains(&filter)).collect();
        let detail = match tables.len() {
            found if found > MOST_LISTED => {
                t!(env, "first {MOST_LISTED} of {found}", "共 {found} 张，显示前 {MOST_LISTED} 张")
            }
            _ if database.name == catalog.current_database => t!(env, "in use", "当前"),
            _ => AttrValue::default(),
        };
        if !add([&database.name, "", ""], Icon::Database, detail, (!tables.is_empty()).then_some(true)) {
            continue;
        }
        for table in tables.into_iter().take(MOST_LISTED) {
            let icon = if table.kind == TableKind::View { Icon::Eye } else { Icon::Table };
            let kind = if table.kind == TableKind::Managed { AttrValue::default() } else { kind_name(env, table.kind) };
            if add([&database.name, &table.name, ""], icon, kind, Some(false)) {
                let columns = table.columns.iter().map(|column| (column, Icon::Column));
                for (column, icon) in columns.chain(table.partition_columns.iter().map(|column| (column, Icon::Folder)))
                {
                    add([&database.name, &table.name, &column.name], icon, column.hive_type.clone().into(), None);
                }
            }
        }
    }
    rows
}
