//! Functions that tell about the session.

use skep_error::Result;
use skep_types::{HiveType, Value};

use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["current_database"],
        usage: "current_database()",
        help: ["The database in use.", "当前使用的数据库。"],
        examples: &[("current_database()", "default")],
        binder: Binder::Scalar(|call| {
            Ok(Scalar::constant(call.types(), HiveType::String, Value::text(&call.context.database)))
        }),
    },
    Function {
        names: &["current_user"],
        usage: "current_user()",
        help: ["The user who runs the statement.", "执行语句的用户。"],
        examples: &[("current_user()", "root")],
        binder: Binder::Scalar(|call| fact(call, HiveType::String, Value::text(&call.context.user))),
    },
    Function {
        names: &["current_groups"],
        usage: "current_groups()",
        help: [
            "The user's groups. Each user has one, of the same name.",
            "用户所属的组；每个用户都只属于一个同名的组。",
        ],
        examples: &[("current_groups()", r#"["root"]"#)],
        binder: Binder::Scalar(|call| {
            fact(call, HiveType::array(HiveType::String), Value::List(vec![Value::text(&call.context.user)]))
        }),
    },
    Function {
        names: &["logged_in_user"],
        usage: "logged_in_user()",
        help: [
            "The user who logged in through Beeline or JDBC, or else NULL.",
            "通过 Beeline 或 JDBC 登录的用户；其他情况下是 NULL。",
        ],
        examples: &[("logged_in_user()", "NULL")],
        binder: Binder::Scalar(|call| {
            let user = if call.context.is_remote { Value::text(&call.context.user) } else { Value::Null };
            fact(call, HiveType::String, user)
        }),
    },
    Function {
        names: &["current_authorizer"],
        usage: "current_authorizer()",
        help: [
            "The Java class that checks access. There is none here, so NULL.",
            "负责鉴权的 Java 类；这里没有，所以是 NULL。",
        ],
        examples: &[("current_authorizer()", "NULL")],
        binder: Binder::Scalar(|call| fact(call, HiveType::String, Value::Null)),
    },
    Function {
        names: &["restrict_information_schema"],
        usage: "restrict_information_schema()",
        help: [
            "Whether information_schema hides what the user may not read.",
            "information_schema 是否隐藏用户无权查看的内容。",
        ],
        examples: &[("restrict_information_schema()", "false")],
        binder: Binder::Scalar(|call| fact(call, HiveType::Boolean, Value::Boolean(false))),
    },
    Function {
        names: &["version"],
        usage: "version()",
        help: [
            "The version of Hive that Skep follows, and that release's revision.",
            "Skep 所对应的 Hive 版本及其修订号。",
        ],
        examples: &[("split(version(), ' ')[0]", "3.1.3")],
        binder: Binder::Scalar(|call| {
            fact(call, HiveType::String, Value::text("3.1.3 r4df4d75bf1e16fe0af75aad0b4179c34c07fc975"))
        }),
    },
];

fn fact(call: &Call, ty: HiveType, value: Value) -> Result<Scalar> {
    call.expect_no_arguments()?;
    Ok(Scalar::constant([], ty, value))
}
