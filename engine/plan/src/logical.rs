//! The relational tree that the compiler makes and the optimizer's rules rewrite.
//!
//! Nodes find their input's columns by id, never by position, and may emit more columns than their parent reads.
//! One id is defined in one place: a table or CTE that is read twice gets two sets of ids.

use skep_types::Value;

use crate::{
    AggregateCall, ColumnId, Columns, Expr, FileLayout, GroupingSets, Scan, ScriptCall, SortKey, TableCall, WindowCall,
};

#[derive(Clone, Debug)]
pub struct Query {
    pub columns: Columns,
    /// The FROM clause of a multi-insert, which runs once. Each sink reads it through [`Rel::Source`].
    pub source: Option<Rel>,
    /// Trees that the optimizer has made run once and be read several times. Each may read the earlier ones.
    pub stored: Vec<Rel>,
    pub sinks: Vec<Sink>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sink {
    pub input: Rel,
    /// What is returned or written, in order. An id may repeat.
    pub columns: Vec<ColumnId>,
    /// `None` if the rows go to the user.
    pub files: Option<FileLayout>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rel {
    Scan(Scan),
    /// Literal rows. A SELECT without FROM reads one row of no columns.
    Values {
        columns: Vec<ColumnId>,
        rows: Vec<Vec<Value>>,
    },
    /// The rows of [`Query::source`], under that tree's own ids.
    Source {
        columns: Vec<ColumnId>,
    },
    /// The rows of one of [`Query::stored`], under that tree's own ids.
    Stored {
        index: usize,
        columns: Vec<ColumnId>,
    },
    /// The input's rows for which the predicate is TRUE.
    Filter {
        input: Box<Rel>,
        predicate: Expr,
    },
    /// Only the listed columns. A column that passes through unchanged may keep its id.
    Project {
        input: Box<Rel>,
        columns: Vec<(ColumnId, Expr)>,
    },
    Join(Box<Join>),
    /// The keys, the grouping id and the calls: a row for each group, or exactly one if there are no keys.
    /// The keys get new ids. DISTINCT is this with no calls.
    Aggregate {
        input: Box<Rel>,
        keys: Vec<(ColumnId, Expr)>,
        grouping: Option<GroupingSets>,
        calls: Vec<(ColumnId, AggregateCall)>,
    },
    /// The input's columns and the calls. Windows that partition or order differently are separate nodes.
    Window {
        input: Box<Rel>,
        partition_by: Vec<Expr>,
        order_by: Vec<SortKey>,
        calls: Vec<(ColumnId, WindowCall)>,
    },
    /// Each input row beside each row that the table function makes from it.
    Generate {
        input: Box<Rel>,
        call: TableCall,
        /// Written as LATERAL VIEW rather than in the select list.
        lateral: bool,
    },
    /// Only the rows that the script prints.
    Script {
        input: Box<Rel>,
        call: ScriptCall,
    },
    /// The input's rows, sent to reducers and sorted within each.
    Shuffle {
        input: Box<Rel>,
        distribution: Distribution,
        sort_by: Vec<SortKey>,
    },
    Limit {
        input: Box<Rel>,
        offset: u64,
        count: u64,
    },
    /// UNION ALL. Each input lists its columns that become `columns`, and they have the same types.
    Union {
        inputs: Vec<(Rel, Vec<ColumnId>)>,
        columns: Vec<ColumnId>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Distribution {
    /// ORDER BY
    Single,
    /// DISTRIBUTE BY and CLUSTER BY
    Hash(Vec<Expr>),
    /// SORT BY alone
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub left: Rel,
    pub right: Rel,
    pub kind: JoinKind,
    /// ANDed together. The optimizer finds the equalities among them.
    pub conditions: Vec<Expr>,
    /// The side that a MAPJOIN or STREAMTABLE hint names.
    pub hint: Option<JoinHint>,
}

impl Join {
    pub fn side(&self, side: Side) -> &Rel {
        if side == Side::Left { &self.left } else { &self.right }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum JoinKind {
    Inner,
    Left,
    Right,
    Full,
    /// The left rows that have a match.
    Semi,
    /// The left rows that have none.
    Anti,
    /// Each left row once, with a boolean column, never NULL, that says whether it has a match.
    Mark(ColumnId),
    /// A left join that fails if a row has two matches, for scalar subqueries.
    Single,
}

impl JoinKind {
    /// Whether a left row that matches nothing is dropped.
    pub fn needs_a_match(self) -> bool {
        matches!(self, Self::Inner | Self::Semi)
    }

    pub fn emits_right(self) -> bool {
        !matches!(self, Self::Semi | Self::Anti | Self::Mark(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinHint {
    MapJoin(Side),
    Stream(Side),
    /// A map join that the optimizer itself asks for.
    Hold(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl Rel {
    pub fn filter(self, conditions: Vec<Expr>) -> Rel {
        match Expr::all(conditions) {
            Some(predicate) => Rel::Filter { input: Box::new(self), predicate },
            None => self,
        }
    }

    pub fn project(self, columns: Vec<(ColumnId, Expr)>) -> Rel {
        Rel::Project { input: Box::new(self), columns }
    }

    pub fn join(self, kind: JoinKind, right: Rel, conditions: Vec<Expr>) -> Rel {
        Rel::Join(Box::new(Join { left: self, right, kind, conditions, hint: None }))
    }

    /// Moves the tree out, leaving an empty one.
    pub fn take(&mut self) -> Rel {
        std::mem::replace(self, Rel::Values { columns: Vec::new(), rows: Vec::new() })
    }

    /// Whether it, or any node below it, passes `test`.
    pub fn contains(&self, test: &dyn Fn(&Rel) -> bool) -> bool {
        test(self) || self.inputs().into_iter().any(|input| input.contains(test))
    }

    /// The columns that it emits.
    pub fn output(&self) -> Vec<ColumnId> {
        fn ids<T>(pairs: &[(ColumnId, T)]) -> Vec<ColumnId> {
            pairs.iter().map(|(id, _)| *id).collect()
        }
        match self {
            Rel::Scan(scan) => ids(&scan.columns),
            Rel::Values { columns, .. }
            | Rel::Source { columns }
            | Rel::Stored { columns, .. }
            | Rel::Union { columns, .. } => columns.clone(),
            Rel::Filter { input, .. } | Rel::Shuffle { input, .. } | Rel::Limit { input, .. } => input.output(),
            Rel::Project { columns, .. } => ids(columns),
            Rel::Join(join) => match join.kind {
                JoinKind::Mark(mark) => [join.left.output(), vec![mark]].concat(),
                JoinKind::Semi | JoinKind::Anti => join.left.output(),
                _ => [join.left.output(), join.right.output()].concat(),
            },
            Rel::Aggregate { keys, grouping, calls, .. } => {
                [ids(keys), grouping.iter().map(|grouping| grouping.id).collect(), ids(calls)].concat()
            }
            Rel::Window { input, calls, .. } => [input.output(), ids(calls)].concat(),
            Rel::Script { call, .. } => ids(&call.columns),
            Rel::Generate { input, call, .. } => [input.output(), call.columns.clone()].concat(),
        }
    }

    /// The expressions of this node alone.
    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Rel::Scan(_)
            | Rel::Values { .. }
            | Rel::Source { .. }
            | Rel::Stored { .. }
            | Rel::Limit { .. }
            | Rel::Union { .. } => Vec::new(),
            Rel::Filter { predicate, .. } => vec![predicate],
            Rel::Project { columns, .. } => columns.iter_mut().map(|(_, expr)| expr).collect(),
            Rel::Join(join) => join.conditions.iter_mut().collect(),
            Rel::Aggregate { keys, calls, .. } => {
                let arguments = calls.iter_mut().flat_map(|(_, call)| &mut call.arguments);
                keys.iter_mut().map(|(_, expr)| expr).chain(arguments).collect()
            }
            Rel::Window { partition_by, order_by, calls, .. } => {
                let arguments = calls.iter_mut().flat_map(|(_, call)| &mut call.arguments);
                partition_by.iter_mut().chain(order_by.iter_mut().map(|key| &mut key.expr)).chain(arguments).collect()
            }
            Rel::Script { call, .. } => call.arguments.iter_mut().collect(),
            Rel::Generate { call, .. } => call.arguments.iter_mut().collect(),
            Rel::Shuffle { distribution, sort_by, .. } => {
                let keys = if let Distribution::Hash(keys) = distribution { &mut keys[..] } else { &mut [] };
                keys.iter_mut().chain(sort_by.iter_mut().map(|key| &mut key.expr)).collect()
            }
        }
    }
}

/// `inputs` and `inputs_mut`.
macro_rules! inputs {
    ($name:ident, $iter:ident $(, $mutable:tt)?) => {
        impl Rel {
            pub fn $name(&$($mutable)? self) -> Vec<&$($mutable)? Rel> {
                match self {
                    Rel::Scan(_) | Rel::Values { .. } | Rel::Source { .. } | Rel::Stored { .. } => Vec::new(),
                    Rel::Filter { input, .. }
                    | Rel::Project { input, .. }
                    | Rel::Aggregate { input, .. }
                    | Rel::Window { input, .. }
                    | Rel::Generate { input, .. }
                    | Rel::Script { input, .. }
                    | Rel::Shuffle { input, .. }
                    | Rel::Limit { input, .. } => vec![input],
                    Rel::Join(join) => vec![&$($mutable)? join.left, &$($mutable)? join.right],
                    Rel::Union { inputs, .. } => inputs.$iter().map(|(input, _)| input).collect(),
                }
            }
        }
    };
}
inputs!(inputs, iter);
inputs!(inputs_mut, iter_mut, mut);
