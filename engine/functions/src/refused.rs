//! Functions that need Java or a cluster's services. Calling one gives its help as the reason.

use skep_error::{Error, Result, Text};

use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["reflect", "java_method"],
        usage: "reflect(class, method, argument, ...)",
        help: [
            "Calls a Java method, and there is no Java here. Use a built-in function or CREATE TEMPORARY MACRO.",
            "调用 Java 方法，而这里没有 Java。请改用内置函数或 CREATE TEMPORARY MACRO。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
    Function {
        names: &["reflect2"],
        usage: "reflect2(value, method, argument, ...)",
        help: [
            "Calls a Java method of a value, and there is no Java here. Use a built-in function.",
            "调用某个值的 Java 方法，而这里没有 Java。请改用内置函数。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
    Function {
        names: &["get_splits"],
        usage: "get_splits(query, count)",
        help: [
            "Asks Tez and LLAP for input splits, and neither runs here. EXPLAIN shows the jobs of a query.",
            "向 Tez 和 LLAP 请求输入分片，而这里没有这些服务。可以用 EXPLAIN 查看查询的作业。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
    Function {
        names: &["in_bloom_filter", "bloom_filter"],
        usage: "in_bloom_filter(value, filter)",
        help: [
            "Tez passes these filters between its tasks, and there is no Tez here. Use IN or LEFT SEMI JOIN.",
            "这是 Tez 在任务之间传递的过滤器，而这里没有 Tez。请改用 IN 或 LEFT SEMI JOIN。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
    Function {
        names: &["in_file"],
        usage: "in_file(text, path)",
        help: [
            "Reads a file from each machine of a cluster. Load the file into a table and use IN.",
            "从集群的每台机器上读取文件。请把文件加载到表里，再用 IN。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
    Function {
        names: &["assert_true_oom"],
        usage: "assert_true_oom(condition)",
        help: [
            "Fakes a Java memory error in Hive's own tests. Use assert_true.",
            "在 Hive 自己的测试中模拟 Java 内存不足。请改用 assert_true。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
    Function {
        names: &["matchpath"],
        usage: "matchpath(ON table ...)",
        help: [
            "A partitioned table function, which Skep does not run. Use lag and lead to find sequences.",
            "分区表函数，Skep 不支持。查找序列请用 lag 和 lead。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
    Function {
        names: &["noop", "noopstreaming", "noopwithmap", "noopwithmapstreaming", "windowingtablefunction"],
        usage: "noop(ON table ...)",
        help: [
            "Internal partitioned table functions, which Skep does not run. Use OVER.",
            "Hive 内部的分区表函数，Skep 不支持。请改用 OVER。",
        ],
        examples: &[],
        binder: Binder::Scalar(refuse),
    },
];

fn refuse(call: &Call) -> Result<Scalar> {
    let reason =
        crate::find(call.name).map(|Function { help: [en, zh], .. }| Text { en: (*en).into(), zh: (*zh).into() });
    Err(Error::unsupported(format_args!("the function {}", call.name)).about(call.span).with_hint(reason))
}
