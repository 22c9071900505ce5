//! A script's class as a scalar function, an aggregate or a table function.

use std::cell::RefCell;
use std::rc::Rc;
use std::slice;
use std::sync::Arc;

use skep_error::{Result, text};
use skep_types::coercion::converts_implicitly;
use skep_types::{Column, Field, HiveType};

use super::{Class, Instance, Invocation, Kind, Role, Script};
use crate::{Accumulator, Aggregate, Binder, Call, Generated, Scalar, Table};

/// What a [`Role::Declaration`] gives: a struct of these lists of strings.
pub const DECLARATION_MEMBERS: [&str; 7] =
    ["methods", "parameters", "returns", "columns", "partial", "deterministic", "description"];

pub fn binder(script: &Script) -> Option<Binder> {
    Some(match &script.role {
        Role::Program(_) => return None,
        Role::Declaration(_) => Binder::Scalar(declaration),
        Role::Function(Class { kind: Kind::Scalar, .. }) => Binder::Scalar(scalar),
        Role::Function(Class { kind: Kind::Aggregate { .. }, .. }) => Binder::Aggregate(aggregate),
        Role::Function(Class { kind: Kind::Table { .. }, .. }) => Binder::Table(table),
    })
}

fn script<'a>(call: &Call<'a>) -> &'a Arc<Script> {
    call.context.scripts.get(call.name).expect("the binder was found by this name")
}

/// The class, and the types of this call's arguments and result.
fn signature<'a>(call: &Call<'a>) -> Result<(&'a Class, Vec<HiveType>, HiveType)> {
    let class = script(call).class().expect("only a function has this binder");
    let zoned = |ty: &HiveType| match ty {
        HiveType::TimestampLocal(_) => HiveType::TimestampLocal(call.context.time_zone.clone()),
        other => other.clone(),
    };
    let given = call.types();
    let Some(declared) = &class.parameters else { return Ok((class, given, zoned(&class.returns))) };
    let fits = |(from, to): (&HiveType, &HiveType)| {
        *from == HiveType::Void || converts_implicitly(&from.with_lower_case_names(), &to.with_lower_case_names())
    };
    if given.len() == declared.len() && given.iter().zip(declared).all(fits) {
        return Ok((class, declared.iter().map(zoned).collect(), zoned(&class.returns)));
    }
    let list = |types: &[HiveType]| types.iter().map(HiveType::to_string).collect::<Vec<_>>().join(", ");
    let (name, given, declared) = (&class.name, list(&given), list(declared));
    let message = format!("No matching method for class {name} with ({given}). Possible choices: _FUNC_({declared})");
    Err(call.wrong_arguments(message).with_hint(text!(
        "Pass ({declared}), with CAST if need be, or change `static parameters` in the class.",
        "请传入 ({declared})，必要时用 CAST 转换；或者修改类中的 `static parameters`。"
    )))
}

fn declaration(call: &Call) -> Result<Scalar> {
    let members = DECLARATION_MEMBERS.map(|name| Field::new(name, HiveType::array(HiveType::String)));
    Ok(calling(call, "describe", Vec::new(), HiveType::Struct(members.into())))
}

fn scalar(call: &Call) -> Result<Scalar> {
    let (class, parameters, returns) = signature(call)?;
    Ok(Scalar { volatile: !class.is_deterministic, ..calling(call, "evaluate", parameters, returns) })
}

fn calling(call: &Call, method: &'static str, parameters: Vec<HiveType>, returns: HiveType) -> Scalar {
    let mut instance = Instance::new(script(call));
    Scalar::new(parameters.clone(), returns.clone(), move |inputs, rows| {
        let output_types = slice::from_ref(&returns);
        Ok(instance.call(Invocation { method, inputs, input_types: &parameters, rows, output_types })?.remove(0))
    })
}

fn table(call: &Call) -> Result<Table> {
    let (class, parameters, returns) = signature(call)?;
    let HiveType::Struct(returns) = returns else { unreachable!("a table function returns a struct") };
    // The first output is the input row that each row came from.
    let output_types: Vec<_> = [HiveType::Int].into_iter().chain(returns.iter().map(|it| it.ty.clone())).collect();
    let (instance, input_types) = (RefCell::new(Instance::new(script(call))), parameters.clone());
    let forwarded = Rc::new(move |method, inputs: &[Column], rows| {
        let invocation = Invocation { method, inputs, input_types: &input_types, rows, output_types: &output_types };
        let mut columns = instance.borrow_mut().call(invocation)?;
        Ok(Generated { sources: columns.remove(0).longs().iter().map(|&row| row as u32).collect(), columns })
    });
    let process = forwarded.clone();
    let mut table = Table::new(parameters, returns, move |inputs, rows| process("process", inputs, rows));
    if class.kind == (Kind::Table { closes: true }) {
        table.close = Some(Box::new(move || forwarded("close", &[], 0)));
    }
    Ok(table)
}

fn aggregate(call: &Call) -> Result<Aggregate> {
    let (class, parameters, returns) = signature(call)?;
    let Kind::Aggregate { partial } = &class.kind else { unreachable!("only an aggregate has this binder") };
    let evaluators = Evaluators {
        instance: Instance::new(script(call)),
        parameters: parameters.clone(),
        partial: partial.clone(),
        returns: returns.clone(),
    };
    Ok(Aggregate { parameters, returns, state: partial.clone(), accumulator: Box::new(evaluators) })
}

/// An object of the class for each group, which the script's side keeps.
struct Evaluators {
    instance: Instance,
    parameters: Vec<HiveType>,
    partial: HiveType,
    returns: HiveType,
}

/// The first input is each row's group.
fn add(instance: &mut Instance, method: &'static str, groups: &[u32], of: (&[Column], &[HiveType])) -> Result<()> {
    let numbers = Column::from(groups.iter().map(|&group| i64::from(group)).collect::<Vec<_>>());
    let (inputs, input_types) = (&[&[numbers], of.0].concat(), &[&[HiveType::Int], of.1].concat());
    instance.call(Invocation { method, inputs, input_types, rows: groups.len(), output_types: &[] }).map(drop)
}

fn take(instance: &mut Instance, method: &'static str, rows: usize, ty: &HiveType) -> Result<Column> {
    let output_types = slice::from_ref(ty);
    Ok(instance.call(Invocation { method, inputs: &[], input_types: &[], rows, output_types })?.remove(0))
}

impl Accumulator for Evaluators {
    fn update(&mut self, groups: &[u32], _: usize, arguments: &[Column]) -> Result<()> {
        add(&mut self.instance, "iterate", groups, (arguments, &self.parameters))
    }

    fn merge(&mut self, groups: &[u32], _: usize, states: &Column) -> Result<()> {
        add(&mut self.instance, "merge", groups, (slice::from_ref(states), slice::from_ref(&self.partial)))
    }

    fn take_states(&mut self, group_count: usize) -> Result<Column> {
        take(&mut self.instance, "terminatePartial", group_count, &self.partial)
    }

    fn take_results(&mut self, group_count: usize) -> Result<Column> {
        take(&mut self.instance, "terminate", group_count, &self.returns)
    }
}
