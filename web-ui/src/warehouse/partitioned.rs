//! A cell's Partitions panel: those of the table that its statement read, or of any other.

use skep_protocol::{Reply, Request, TableName, TableRead};
use yew::prelude::*;

use super::partitions::Partitions;
use crate::env::{Shared, use_env};
use crate::hooks::{use_answer, use_local};
use crate::widgets::{Icon, choice, empty, pending, span};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub reads: Shared<Vec<TableRead>>,
}

#[component]
pub fn PartitionedTables(Props { reads }: &Props) -> Html {
    let env = use_env();
    let chosen = use_local::<Option<usize>>();
    let answer = use_answer(Some(Request::Catalog { opened: Vec::new() }));
    let Some(Reply::Catalog(catalog)) = answer.reply() else { return pending(&env, &answer) };
    let mut tables = Vec::new();
    for database in &catalog.databases {
        for table in database.tables.iter().filter(|table| !table.partition_columns.is_empty()) {
            tables.push(TableName { database: database.name.clone(), name: table.name.clone() });
        }
    }
    let read_of = |table: &TableName| reads.iter().find(|read| read.table == *table);
    let at = chosen.get().filter(|at| *at < tables.len());
    let at = at.or_else(|| tables.iter().position(|table| read_of(table).is_some())).unwrap_or(0);
    let Some(table) = tables.get(at) else {
        let advice =
            t!(env, "CREATE TABLE with PARTITIONED BY makes one.", "用带 PARTITIONED BY 的 CREATE TABLE 创建。");
        return empty(Icon::Folder, t!(env, "No table is partitioned", "还没有分区表"), advice);
    };
    let names = tables.iter().map(|table| format!("{}.{}", table.database, table.name).into()).collect();
    let pruning = read_of(table).map(|TableRead { partitions_read: read, partitions: all, .. }| {
        span("status", t!(env, "This statement read {read} of {all}", "本语句读取了 {all} 个中的 {read} 个"))
    });
    html! {
        <div class="panel">
            <div class="toolbar wrapping">
                {choice(t!(env, "Table", "表"), names, at, chosen.on(|chosen, at| *chosen = Some(at)))}{pruning}
            </div>
            <Partitions key={at} name={table.clone()} />
        </div>
    }
}
