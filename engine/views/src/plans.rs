//! A plan with what happened when it ran, and the tables that it read.

use std::collections::{BTreeMap, BTreeSet};

use skep_driver::{Planned, Receipt};
use skep_error::{Text, text};
use skep_hdfs::Uri;
use skep_metastore::Metastore;
use skep_plan::explain::{self, Shown, Stage};
use skep_plan::jobs::{Plan, Source};
use skep_plan::operator::OperatorId;
use skep_protocol::{Counters, OperatorView, Phase, PlanStep, PlanView, StageView, TableRead, TaskView};
use skep_scheduler::{JobProfile, Profile};

use crate::catalog;
use crate::journeys::journeys;
use crate::outline::outline;

/// The page draws no more of one value, or of one step's tree.
const LONGEST_DETAIL: usize = 400;
const LONGEST_TREE: usize = 50_000;

pub fn view(planned: &Planned, profile: Option<&Profile>, receipt: Option<&Receipt>, statement: &str) -> PlanView {
    let jobs = profile.map_or(&[][..], |profile| &profile.jobs);
    let origin = jobs.iter().flat_map(|job| &job.tasks).map(|task| task.started).fold(f64::MAX, f64::min);
    let explanation = planned.explanation();
    // Stages are in the order of the jobs. The last stage is a job only if it is a fetch that does all the work.
    let stages = explanation.stages.iter().enumerate().map(|(index, stage)| StageView {
        journeys: planned
            .plan
            .jobs
            .get(index)
            .zip(jobs.get(index))
            .and_then(|(job, ran)| journeys(&planned.plan, job, ran, receipt)),
        ..stage_view(&planned.plan, stage, jobs.get(index), profile, origin)
    });
    let trees = planned.trace.iter().enumerate().map(|(index, (rule, tree))| {
        let (title, purpose) = explain_rule(rule);
        PlanStep { title, purpose, tree: shortened(tree, LONGEST_TREE), rewrite: index > 0 }
    });
    let explain = explanation.lines.join("\n");
    let cut = PlanStep {
        title: text!("Cut into jobs", "切分为作业"),
        purpose: text!(
            "Each grouping, sort or common join needs a shuffle, and each shuffle is one MapReduce job.",
            "每次分组、排序或普通连接都需要一次 Shuffle，每次 Shuffle 对应一个 MapReduce 作业。"
        ),
        tree: shortened(&explain, LONGEST_TREE),
        rewrite: false,
    };
    let parsed = outline(statement).map(|tree| PlanStep {
        title: text!("Parse", "语法解析"),
        purpose: text!(
            "The text becomes a syntax tree. Only the grammar is checked: no table has been looked up yet.",
            "把文本解析成抽象语法树（AST）。这一步只检查语法，还没有查找任何表。"
        ),
        tree,
        rewrite: false,
    });
    PlanView { stages: stages.collect(), explain, steps: parsed.into_iter().chain(trees).chain([cut]).collect() }
}

fn shortened(text: &str, longest: usize) -> String {
    if text.len() <= longest { text.to_owned() } else { format!("{}…", &text[..text.floor_char_boundary(longest)]) }
}

fn stage_view(
    plan: &Plan,
    stage: &Stage,
    job: Option<&JobProfile>,
    profile: Option<&Profile>,
    origin: f64,
) -> StageView {
    let operators: Vec<_> = stage.operators.iter().map(|shown| operator_view(plan, shown, profile)).collect();
    let first_phase = operators.first().map_or(Phase::Map, |first| first.phase);
    let tasks = job.iter().flat_map(|job| &job.tasks).map(|task| TaskView {
        phase: if task.is_reduce { Phase::Reduce } else { first_phase },
        worker: task.worker as u32,
        started: task.started - origin,
        finished: task.finished - origin,
    });
    StageView {
        name: stage.name.clone(),
        kind: stage.kind.to_owned(),
        is_job: stage.kind == "Map Reduce",
        depends_on: stage.depends_on.clone(),
        operators,
        tasks: tasks.collect(),
        reducer_rows: job.map(|job| job.reducer_rows.clone()).unwrap_or_default(),
        journeys: None,
    }
}

fn operator_view(plan: &Plan, shown: &Shown, profile: Option<&Profile>) -> OperatorView {
    let details: Vec<_> =
        shown.details.iter().map(|(key, value)| ((*key).to_owned(), shortened(value, LONGEST_DETAIL))).collect();
    let counters = profile.and_then(|profile| counters(plan, profile, shown.id));
    OperatorView {
        id: shown.id as u32,
        name: shown.name.to_owned(),
        phase: match shown.phase {
            explain::Phase::Map => Phase::Map,
            explain::Phase::Reduce => Phase::Reduce,
            explain::Phase::Client => Phase::Client,
        },
        inputs: shown.inputs.iter().map(|input| *input as u32).collect(),
        gist: gist(plan, shown),
        details,
        lines: shown.lines.start as u32..shown.lines.end as u32,
        counters,
    }
}

/// An operator that writes or shuffles emits nothing to the next, so its rows are those that it took.
pub fn counters(plan: &Plan, profile: &Profile, id: OperatorId) -> Option<Counters> {
    let (operator, counted) = (plan.operators.get(id)?, profile.operators.get(id)?);
    let rows = if operator.children.is_empty() { counted.rows_in } else { counted.rows_out };
    Some(Counters { rows, bytes: (counted.bytes > 0).then_some(counted.bytes), skipped_parts: counted.skipped_parts })
}

fn gist(plan: &Plan, shown: &Shown) -> String {
    let input = plan.jobs.iter().flat_map(|job| &job.inputs).find(|input| input.root == shown.id);
    match input.map(|input| &input.source) {
        Some(Source::Table(scan)) if scan.alias == scan.table => return scan.table.clone(),
        Some(Source::Table(scan)) => return format!("{} {}", scan.table, scan.alias),
        _ => {}
    }
    let telling = shown.details.iter().find(|(key, _)| *key == "keys").or(shown.details.first());
    match telling {
        None => String::new(),
        Some(("limit", limit)) => {
            if limit == "-1" {
                String::new()
            } else {
                format!("limit {limit}")
            }
        }
        Some((_, value)) => without_types(&shortened(value, LONGEST_DETAIL)),
    }
}

/// Drops each ` (type: ..)` of EXPLAIN's text.
fn without_types(text: &str) -> String {
    let mut pieces = text.split(" (type: ");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |kept, piece| {
        let mut depth = 1;
        let closes = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0
        };
        kept + piece.split_once(closes).map_or("", |(_, rest)| rest)
    })
}

/// A title and a purpose. A rule that is not listed goes by its own name.
fn explain_rule(rule: &str) -> (Text, Text) {
    match rule {
        "compile" => (
            text!("Logical plan", "逻辑计划"),
            text!(
                "Names and types are checked against the metastore. Rows flow from the innermost line outwards.",
                "对照元数据库检查名称和类型。数据从缩进最深的一行向外流动。"
            ),
        ),
        "simplify-expressions" | "fold-constants" => (
            text!("Simplify expressions", "化简表达式"),
            text!("What is the same for every row is worked out once, now.", "对每一行都相同的部分，现在就算好一次。"),
        ),
        "push-down-predicates" => (
            text!("Push down predicates", "谓词下推"),
            text!(
                "Filters move towards the tables, so that fewer rows are joined and shuffled.",
                "把过滤条件移近表扫描，减少参与连接和 Shuffle 的行数。"
            ),
        ),
        "prune-partitions" => (
            text!("Prune partitions", "分区裁剪"),
            text!(
                "Conditions on partition columns choose directories. The others are never opened.",
                "用分区列上的条件挑选目录，其余目录不会被读取。"
            ),
        ),
        "order-joins" => (
            text!("Order joins", "调整连接顺序"),
            text!(
                "Joins are reordered by the sizes of their inputs, to keep what lies between them small.",
                "按输入的大小调整连接顺序，使中间结果尽量小。"
            ),
        ),
        "merge-sorted-limits" => (
            text!("Merge LIMIT into the sort", "把 LIMIT 并入排序"),
            text!(
                "Each task keeps only its first rows, instead of sorting them all.",
                "每个任务只保留最靠前的若干行，不必全部排序。"
            ),
        ),
        "prune-columns" => (
            text!("Prune columns", "列裁剪"),
            text!("Columns that nothing uses are never parsed or carried along.", "用不到的列不解析，也不向后传递。"),
        ),
        "merge-projections" => (
            text!("Merge projections", "合并投影"),
            text!("Neighbouring select lists become one.", "把相邻的投影合并为一个。"),
        ),
        "prune-buckets" => (
            text!("Prune buckets", "分桶裁剪"),
            text!(
                "Only the bucket files that can hold the values asked for are read.",
                "只读取可能包含所需取值的分桶文件。"
            ),
        ),
        "share-aggregates" => (
            text!("Share aggregations", "复用聚合结果"),
            text!(
                "A large aggregation that the query has several times runs once.",
                "查询中多次出现的同一个大型聚合只执行一次。"
            ),
        ),
        "filter-by-join-keys" => (
            text!("Filter by join keys", "按连接键过滤"),
            text!(
                "The keys of a join's small side filter its large side, before that is grouped or held in memory.",
                "先用连接中较小一侧的键过滤较大的一侧，再对它分组或把它放入内存。"
            ),
        ),
        "split-skewed-joins" => (
            text!("Split skewed joins", "拆分倾斜的连接"),
            text!(
                "The most frequent keys go to a map join, so that no reducer gets them all.",
                "出现最频繁的键改用 Map Join，避免它们集中到一个 Reducer。"
            ),
        ),
        _ => (text!("{rule}", "{rule}"), text!("An optimizer rule rewrote the plan.", "一条优化规则改写了计划。")),
    }
}

pub fn reads(planned: &Planned, metastore: &Metastore, at: i64) -> Vec<TableRead> {
    // A table may be scanned several times.
    let mut scanned: BTreeMap<_, (BTreeSet<&str>, BTreeSet<String>)> = BTreeMap::new();
    for input in planned.plan.jobs.iter().flat_map(|job| &job.inputs) {
        let Source::Table(scan) = &input.source else { continue };
        let (partitions, paths) = scanned.entry((&scan.database, &scan.table)).or_default();
        for partition in scan.partitions.iter().flatten() {
            partitions.insert(&partition.name);
            let places = std::iter::once(&partition.location).chain(partition.files.iter().map(|file| &file.uri));
            paths.extend(places.filter_map(|place| Some(place.parse::<Uri>().ok()?.location())));
        }
    }
    let reads = scanned.into_iter().filter_map(|((database, name), (partitions, paths))| {
        let table = metastore.table(database, name)?;
        Some(TableRead {
            table: catalog::name(table),
            directory: table.location.clone(),
            files: paths.into_iter().collect(),
            at,
            partitions_read: partitions.len() as u32,
            partitions: metastore.partitions(table).count() as u32,
        })
    });
    reads.collect()
}
