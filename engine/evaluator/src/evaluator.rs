//! A list of expressions, compiled to steps that each make one column.

use std::collections::HashMap;

use skep_error::Result;
use skep_functions::{Context, Scalar, check_size};
use skep_plan::{ColumnId, Expr, Op};
use skep_types::{Batch, Column, Comparison, Data, HiveType, KeyTable, Lists, NULL_ROW, Value, cast::cast};

use crate::binding::{bind_scalar, cast_arguments};
use crate::conditional::{Choice, Connective};
use crate::remembered::{Remembered, only_input};

/// Strings in a buffer up to this size may just be parts of a block that was read.
const BLOCK_SIZED: usize = 4 << 20;

pub struct Evaluator {
    /// Each with the positions of the earlier steps that it reads.
    steps: Vec<(Step, Vec<usize>)>,
    results: Vec<usize>,
}

enum Step {
    Input(usize),
    /// As long as the longest batch so far, and sliced to fit each.
    Literal(Column),
    Cast {
        from: HiveType,
        to: HiveType,
    },
    Call(Scalar),
    Compare(Comparison),
    /// Whether a string is one of a few constants.
    IsAmong(Vec<Vec<u8>>),
    Not,
    IsNull,
    InSet {
        set: KeyTable,
        has_null: bool,
    },
    Member(usize),
    Connective(Connective),
    Choice(Choice),
    Remembered(Box<Remembered>),
}

impl Evaluator {
    /// `input` names the columns of the batches to come.
    pub fn new<'a>(exprs: impl IntoIterator<Item = &'a Expr>, input: &[ColumnId], context: &Context) -> Result<Self> {
        Self::build(&mut exprs.into_iter(), input, context, true)
    }

    pub(crate) fn build(
        exprs: &mut dyn Iterator<Item = &Expr>,
        input: &[ColumnId],
        context: &Context,
        remembers: bool,
    ) -> Result<Self> {
        let mut builder = Builder { input, context, steps: Vec::new(), known: HashMap::new(), remembers };
        let results = exprs.map(|expr| builder.add(expr)).collect::<Result<_>>()?;
        Ok(Self { steps: builder.steps, results })
    }

    pub fn evaluate(&mut self, batch: &Batch) -> Result<Vec<Column>> {
        let mut columns: Vec<Column> = Vec::with_capacity(self.steps.len());
        let mut made_bytes = 0;
        for (step, inputs) in &mut self.steps {
            let arguments: Vec<Column> = inputs.iter().map(|&at| columns[at].clone()).collect();
            let column = step.run(&arguments, batch)?;
            // Each call has a limit, but there may be many.
            if let (Step::Call(_) | Step::Remembered(_), Data::Bytes(strings)) = (&step, &column.data)
                && strings.bytes.len() > BLOCK_SIZED
            {
                made_bytes += column.byte_size().min(strings.bytes.len());
                check_size(made_bytes / 2)?;
            }
            columns.push(column);
        }
        Ok(self.results.iter().map(|&at| columns[at].clone()).collect())
    }

    /// For an evaluator of one expression.
    pub fn evaluate_one(&mut self, batch: &Batch) -> Result<Column> {
        Ok(self.evaluate(batch)?.remove(0))
    }
}

impl Step {
    fn run(&mut self, arguments: &[Column], batch: &Batch) -> Result<Column> {
        let rows = batch.rows;
        Ok(match self {
            Step::Input(at) => batch.columns[*at].clone(),
            Step::Literal(column) => {
                if column.len() < rows {
                    *column = column.gather(&vec![0; rows]);
                }
                column.slice(0, rows)
            }
            Step::Cast { from, to } => cast(&arguments[0], from, to)?,
            Step::Call(scalar) => (scalar.kernel)(arguments, rows)?,
            Step::Compare(comparison) => arguments[0].compare(*comparison, &arguments[1]),
            Step::IsAmong(constants) => {
                let each = constants.iter().map(|constant| arguments[0].strings().equal_to(constant));
                let any = each.reduce(|any, next| &any | &next).expect("there is a constant");
                Column::from(any).with_nulls(arguments[0].nulls.as_ref())
            }
            Step::Not => Column::from(!arguments[0].booleans()).with_nulls(arguments[0].nulls.as_ref()),
            Step::IsNull => Column::from(!&arguments[0].validity()),
            Step::InSet { set, has_null } => {
                let found: Column =
                    set.find(arguments, rows).iter().map(|&id| id != NULL_ROW).collect::<Vec<_>>().into();
                let unknown_unless_found = has_null.then(|| found.booleans().clone().into());
                found.with_nulls(unknown_unless_found.as_ref()).with_nulls(arguments[0].nulls.as_ref())
            }
            Step::Member(at) => member(&arguments[0], *at),
            Step::Connective(connective) => connective.evaluate(batch)?,
            Step::Choice(choice) => choice.evaluate(batch)?,
            Step::Remembered(remembered) => remembered.evaluate(&arguments[0])?,
        })
    }
}

fn few_strings(exprs: &[Expr]) -> Option<Vec<Vec<u8>>> {
    let strings = exprs.iter().map(|expr| Some(expr.as_literal()?.as_bytes()?.to_vec()));
    if (1..=2).contains(&exprs.len()) { strings.collect() } else { None }
}

fn member(column: &Column, at: usize) -> Column {
    match &column.data {
        Data::List(Lists { ranges, items }) => {
            Column::new(Data::List(Lists::new(ranges.clone(), member(items, at))), column.nulls.clone())
        }
        _ => column.members()[at].clone().with_nulls(column.nulls.as_ref()),
    }
}

struct Builder<'a> {
    input: &'a [ColumnId],
    context: &'a Context,
    steps: Vec<(Step, Vec<usize>)>,
    /// So that a repeated expression is computed once.
    known: HashMap<Expr, usize>,
    /// False inside an expression that is remembered as a whole.
    remembers: bool,
}

impl Builder<'_> {
    fn add(&mut self, expr: &Expr) -> Result<usize> {
        if let Some(&at) = self.known.get(expr) {
            return Ok(at);
        }
        let at = self.add_new(expr)?;
        if !expr.is_volatile() {
            self.known.insert(expr.clone(), at);
        }
        Ok(at)
    }

    fn add_new(&mut self, expr: &Expr) -> Result<usize> {
        let Expr { op, ty, arguments } = expr;
        // Each step draws from a sequence of its own.
        let seed = self.context.seed.wrapping_mul(0x2545_F491_4F6C_DD1D).wrapping_add(self.steps.len() as u64 + 1);
        let context = &Context { seed, ..self.context.clone() };
        if self.remembers
            && let Some(input) = only_input(expr, context)
        {
            let step = Step::Remembered(Box::new(Remembered::new(expr, input, context)?));
            return self.push(step, std::slice::from_ref(input));
        }
        match op {
            Op::Column(id) => {
                let at =
                    self.input.iter().position(|input| input == id).expect("the input has each column that is read");
                self.push(Step::Input(at), &[])
            }
            Op::Literal(value) => self.push(Step::Literal(Column::from_values(ty, [value])), &[]),
            Op::Cast => self.push(Step::Cast { from: arguments[0].ty.clone(), to: ty.clone() }, arguments),
            Op::Call { name, .. } => {
                let scalar = bind_scalar(name, arguments, context)?;
                let (arguments, returns) =
                    (cast_arguments(arguments, &scalar.parameters, context)?, scalar.returns.clone());
                let call = self.push(Step::Call(scalar), &arguments)?;
                if returns != *ty {
                    // An argument became a constant after the compiler had typed the call.
                    self.steps.push((Step::Cast { from: returns, to: ty.clone() }, vec![call]));
                }
                Ok(self.steps.len() - 1)
            }
            Op::Compare(Comparison::Equal) | Op::In if let Some(constants) = few_strings(&arguments[1..]) => {
                self.push(Step::IsAmong(constants), &arguments[..1])
            }
            Op::Compare(comparison) => self.push(Step::Compare(*comparison), arguments),
            Op::Not => self.push(Step::Not, arguments),
            Op::IsNull => self.push(Step::IsNull, arguments),
            Op::In => self.add_in(&arguments[0], &arguments[1..]),
            Op::Member(at) => self.push(Step::Member(*at), arguments),
            Op::And | Op::Or => self.push(Step::Connective(Connective::new(expr, self.input, context)?), &[]),
            Op::Case | Op::Coalesce => self.push(Step::Choice(Choice::new(expr, self.input, context)?), &[]),
        }
    }

    fn add_in(&mut self, value: &Expr, list: &[Expr]) -> Result<usize> {
        let Some(constants) = list.iter().map(Expr::as_literal).collect::<Option<Vec<&Value>>>() else {
            let equals = |item: &Expr| Expr::test(Op::Compare(Comparison::Equal), vec![value.clone(), item.clone()]);
            return self.add(&Expr::test(Op::Or, list.iter().map(equals).collect()));
        };
        let has_null = constants.iter().any(|constant| constant.is_null());
        let mut set = KeyTable::new([&value.ty]);
        set.insert(&[Column::from_values(&value.ty, constants)], list.len());
        self.push(Step::InSet { set, has_null }, std::slice::from_ref(value))
    }

    fn push(&mut self, step: Step, arguments: &[Expr]) -> Result<usize> {
        let inputs = arguments.iter().map(|argument| self.add(argument)).collect::<Result<_>>()?;
        self.steps.push((step, inputs));
        Ok(self.steps.len() - 1)
    }
}
