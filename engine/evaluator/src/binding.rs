//! Binding the plan's calls to their kernels.

use skep_error::{Error, Result, Span};
use skep_functions::{Aggregate, Argument, Binder, Call, Context, Scalar, Table};
use skep_plan::Expr;
use skep_types::HiveType;

macro_rules! binder {
    ($name:ident, $kind:ident) => {
        pub fn $name(name: &str, arguments: &[Expr], context: &Context) -> Result<$kind> {
            let Some(Binder::$kind(bind)) = context.binder(name) else {
                return Err(Error::coded(10011, format!("Invalid function {name}")));
            };
            bind(&Call { name, arguments: &describe(arguments), span: Span::default(), context })
        }
    };
}
binder!(bind_scalar, Scalar);
binder!(bind_aggregate, Aggregate);
binder!(bind_table, Table);

fn describe(arguments: &[Expr]) -> Vec<Argument> {
    let describe = |expr: &Expr| Argument {
        ty: expr.ty.clone(),
        constant: expr.as_literal().cloned(),
        token: String::new(),
        span: Span::default(),
    };
    arguments.iter().map(describe).collect()
}

/// The arguments as a bound function takes them.
pub fn cast_arguments(arguments: &[Expr], parameters: &[HiveType], context: &Context) -> Result<Vec<Expr>> {
    arguments.iter().zip(parameters).map(|(argument, ty)| crate::fold(argument.clone().cast(ty), context)).collect()
}
