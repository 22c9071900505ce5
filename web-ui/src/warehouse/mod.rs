//! The warehouse: trees of tables and files, and the details of one of each.

mod file_detail;
mod file_tree;
mod packed;
mod partitioned;
mod partitions;
mod table_detail;
mod table_tree;

pub use file_detail::{FileDetail, raw_line};
pub use file_tree::FileTree;
pub use partitioned::PartitionedTables;
use skep_protocol::{TableKind, TableName};
pub use table_detail::TableDetail;
pub use table_tree::TableTree;
use yew::prelude::*;

use crate::env::Env;
use crate::widgets::{Button, Icon};

fn kind_name(env: &Env, kind: TableKind) -> AttrValue {
    match kind {
        TableKind::Managed => t!(env, "managed", "内部表"),
        TableKind::External => t!(env, "external", "外部表"),
        TableKind::Temporary => t!(env, "temporary", "临时表"),
        TableKind::View => t!(env, "view", "视图"),
    }
}

/// Says that the metastore lacks some of a table's directories, and offers to add them.
fn repair_banner(env: &Env, table: &TableName) -> Html {
    let (name, script) = (&table.name, format!("MSCK REPAIR TABLE {};", table.quoted()));
    let words = t!(
        env,
        "Queries skip directories of {name} that are not in the metastore.",
        "{name} 下有目录未登记到元数据库，查询不会读取它们。"
    );
    let repair = Button::new("MSCK REPAIR".into(), with!([env] move |_| env.run_for_user(script.clone())));
    html! { <div class="banner">{Icon::Alert.html()}<p>{words}</p>{repair.disabled(env.busy).html()}</div> }
}
