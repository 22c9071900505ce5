//! Help for the operators, conditionals and window functions that the compiler handles itself.

use crate::{Binder, Function};

pub const COMPARISONS: &[Function] = &[
    Function {
        names: &["=", "=="],
        usage: "a = b",
        help: ["Whether the two are equal; NULL if either is NULL.", "是否相等；任何一边是 NULL 时结果为 NULL。"],
        examples: &[("1 = '1'", "true"), ("NULL = NULL", "NULL")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["<=>"],
        usage: "a <=> b",
        help: [
            "Like =, but NULL equals NULL and the result is never NULL.",
            "与 = 类似，但 NULL 等于 NULL，结果不会是 NULL。",
        ],
        examples: &[("NULL <=> NULL", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["<>", "!="],
        usage: "a <> b",
        help: ["Whether the two differ; NULL if either is NULL.", "是否不等；任何一边是 NULL 时结果为 NULL。"],
        examples: &[("1 <> 2", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["<"],
        usage: "a < b",
        help: [
            "Whether a is less than b. Two strings compare character by character.",
            "a 是否小于 b；两个字符串按字符逐个比较。",
        ],
        examples: &[("'10' < '9'", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["<="],
        usage: "a <= b",
        help: ["Whether a is at most b.", "a 是否小于或等于 b。"],
        examples: &[("2 <= 2", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &[">"],
        usage: "a > b",
        help: ["Whether a is greater than b.", "a 是否大于 b。"],
        examples: &[("10 > '9'", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &[">="],
        usage: "a >= b",
        help: ["Whether a is at least b.", "a 是否大于或等于 b。"],
        examples: &[("1 >= 2", "false")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["between"],
        usage: "a BETWEEN low AND high",
        help: ["Whether a is in the range, which includes both ends.", "a 是否在区间内，包含两端。"],
        examples: &[("5 BETWEEN 1 AND 5", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["in"],
        usage: "a IN (value, ...)",
        help: [
            "Whether a equals one of the values; NULL if none does and one is NULL.",
            "a 是否等于其中某个值；都不相等且其中有 NULL 时结果为 NULL。",
        ],
        examples: &[("2 IN (1, 2)", "true"), ("3 IN (1, NULL)", "NULL")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["and"],
        usage: "a AND b",
        help: ["Whether both are true.", "两者是否都为真。"],
        examples: &[("1 < 2 AND 2 < 1", "false")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["or"],
        usage: "a OR b",
        help: ["Whether either is true.", "是否至少有一个为真。"],
        examples: &[("1 < 2 OR 2 < 1", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["not", "!"],
        usage: "NOT a",
        help: ["The opposite truth value; NULL stays NULL.", "逻辑取反；NULL 仍是 NULL。"],
        examples: &[("NOT true", "false")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["isnull"],
        usage: "a IS NULL",
        help: ["Whether a is NULL. An empty string is not.", "a 是否为 NULL；空串不是 NULL。"],
        examples: &[("'' IS NULL", "false")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["isnotnull"],
        usage: "a IS NOT NULL",
        help: ["Whether a has a value.", "a 是否不为 NULL。"],
        examples: &[("0 IS NOT NULL", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["istrue"],
        usage: "a IS TRUE",
        help: ["Whether a is true; false for NULL.", "a 是否为真；NULL 返回 false。"],
        examples: &[("(1 < 2) IS TRUE", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["isnottrue"],
        usage: "a IS NOT TRUE",
        help: ["Whether a is false or NULL.", "a 是否为假或 NULL。"],
        examples: &[("(1 < 2) IS NOT TRUE", "false")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["isfalse"],
        usage: "a IS FALSE",
        help: ["Whether a is false; false for NULL.", "a 是否为假；NULL 返回 false。"],
        examples: &[("(1 > 2) IS FALSE", "true")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["isnotfalse"],
        usage: "a IS NOT FALSE",
        help: ["Whether a is true or NULL.", "a 是否为真或 NULL。"],
        examples: &[("(1 > 2) IS NOT FALSE", "false")],
        binder: Binder::Syntax,
    },
];

pub const CONDITIONALS: &[Function] = &[
    Function {
        names: &["if"],
        usage: "if(condition, then, else)",
        help: [
            "The second argument if the condition is true; the third if it is false or NULL.",
            "条件为真时取第二个参数，为假或 NULL 时取第三个。",
        ],
        examples: &[("if(3 > 2, 'yes', 'no')", "yes")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["when"],
        usage: "CASE WHEN condition THEN result ... [ELSE result] END",
        help: [
            "The result after the first true condition, or else the ELSE result or NULL.",
            "取第一个为真的条件对应的结果；都不成立时取 ELSE 的结果或 NULL。",
        ],
        examples: &[("CASE WHEN 75 >= 90 THEN 'A' WHEN 75 >= 60 THEN 'B' END", "B")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["case"],
        usage: "CASE a WHEN value THEN result ... [ELSE result] END",
        help: [
            "The result after the first value that equals a, or else the ELSE result or NULL.",
            "取第一个等于 a 的值对应的结果；都不相等时取 ELSE 的结果或 NULL。",
        ],
        examples: &[("CASE 2 WHEN 1 THEN 'one' ELSE 'many' END", "many")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["nvl"],
        usage: "nvl(value, default)",
        help: ["The value, or the default if it is NULL.", "value 为 NULL 时取默认值，否则取它本身。"],
        examples: &[("nvl(NULL, 0)", "0")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["coalesce"],
        usage: "coalesce(value, ...)",
        help: ["The first value that is not NULL.", "第一个不为 NULL 的值。"],
        examples: &[("coalesce(NULL, 'tea', 'milk')", "tea")],
        binder: Binder::Syntax,
    },
    Function {
        names: &["nullif"],
        usage: "nullif(a, b)",
        help: ["NULL if the two are equal, and otherwise a.", "两者相等时返回 NULL，否则返回 a。"],
        examples: &[("nullif('', '')", "NULL")],
        binder: Binder::Syntax,
    },
];

pub const WINDOWS: &[Function] = &[
    Function {
        names: &["row_number"],
        usage: "row_number() OVER (window)",
        help: [
            "Numbers the rows of each partition 1, 2, 3, even where they tie.",
            "给每个分区的行编号 1、2、3，并列的行编号也不同。",
        ],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["rank"],
        usage: "rank() OVER (window)",
        help: ["Ranks with gaps after ties: 1, 1, 3.", "排名，并列之后跳号：1、1、3。"],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["dense_rank"],
        usage: "dense_rank() OVER (window)",
        help: ["Ranks without gaps after ties: 1, 1, 2.", "排名，并列之后不跳号：1、1、2。"],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["percent_rank"],
        usage: "percent_rank() OVER (window)",
        help: ["(rank - 1) / (rows in the partition - 1).", "（排名 - 1）/（分区行数 - 1）。"],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["cume_dist"],
        usage: "cume_dist() OVER (window)",
        help: [
            "The share of the partition's rows that come before this one or tie with it.",
            "分区中排在本行之前或与本行并列的行所占的比例。",
        ],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["ntile"],
        usage: "ntile(n) OVER (window)",
        help: [
            "Which of n nearly equal groups the row is in, from 1.",
            "把分区尽量均分成 n 组，返回本行的组号，从 1 算起。",
        ],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["lag"],
        usage: "lag(value[, rows[, default]]) OVER (window)",
        help: ["The value that many rows earlier, by default one.", "往前第 rows 行的值，默认是上一行。"],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["lead"],
        usage: "lead(value[, rows[, default]]) OVER (window)",
        help: ["The value that many rows later, by default one.", "往后第 rows 行的值，默认是下一行。"],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["first_value"],
        usage: "first_value(value[, skip_nulls]) OVER (window)",
        help: ["The value in the first row of the frame.", "窗口范围内第一行的值。"],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["last_value"],
        usage: "last_value(value[, skip_nulls]) OVER (window)",
        help: [
            "The value in the last row of the frame, which with ORDER BY ends at the current row by default.",
            "窗口范围内最后一行的值；有 ORDER BY 时，范围默认只到当前行。",
        ],
        examples: &[],
        binder: Binder::Syntax,
    },
    Function {
        names: &["grouping"],
        usage: "grouping(column, ...)",
        help: [
            "Under ROLLUP, CUBE or GROUPING SETS, one bit for each column: 1 where the row totals over it.",
            "在 ROLLUP、CUBE 或 GROUPING SETS 中，每列对应一个二进制位：本行对该列做了汇总则为 1。",
        ],
        examples: &[],
        binder: Binder::Syntax,
    },
];
