//! Hive 3.1.3's keywords.

/// Words that are names only in backticks. Sorted.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "all", "alter", "and", "any", "application", "array", "as", "authorization", "between", "bigint", "binary",
    "boolean", "both", "by", "case", "cast", "char", "column", "commit", "conf", "constraint", "create", "cross",
    "cube", "current", "current_date", "current_timestamp", "cursor", "database", "date", "dec", "decimal", "delete",
    "describe", "distinct", "div", "double", "drop", "else", "end", "except", "exchange", "exists", "extended",
    "external", "extract", "false", "fetch", "float", "floor", "following", "for", "foreign", "from", "full",
    "function", "grant", "group", "grouping", "having", "if", "import", "in", "inner", "insert", "int", "integer",
    "intersect", "interval", "into", "is", "join", "lateral", "left", "less", "like", "local", "macro", "map", "merge",
    "minus", "more", "none", "not", "null", "numeric", "of", "on", "only", "or", "order", "out", "outer", "over",
    "partition", "percent", "preceding", "precision", "preserve", "primary", "procedure", "range", "reads", "reduce",
    "references", "regexp", "revoke", "right", "rlike", "rollback", "rollup", "row", "rows", "select", "set",
    "smallint", "start", "sync", "table", "tablesample", "then", "time", "timestamp", "timestamplocaltz", "to",
    "transform", "trigger", "true", "truncate", "unbounded", "union", "unique", "uniquejoin", "update", "user", "using",
    "values", "varchar", "when", "where", "window", "with",
];

/// The other words of the grammar that are worth highlighting and completing.
#[rustfmt::skip]
const UNRESERVED: &[&str] = &[
    "add", "admin", "after", "analyze", "archive", "asc", "avro", "bucket", "buckets", "cascade", "change", "check",
    "cluster", "clustered", "collection", "columns", "comment", "compact", "compactions", "compute", "concatenate",
    "data", "databases", "day", "dbproperties", "default", "defined", "delimited", "dependency", "desc", "directories",
    "directory", "disable", "distribute", "enable", "escaped", "explain", "export", "fields", "file", "fileformat",
    "first", "format", "formatted", "functions", "hour", "inpath", "inputformat", "items", "jar", "key", "keys", "last",
    "limit", "lines", "load", "location", "lock", "locks", "matched", "materialized", "minute", "month", "msck",
    "noscan", "novalidate", "nulls", "offset", "option", "orc", "outputformat", "overwrite", "owner", "parquet",
    "partitioned", "partitions", "principals", "purge", "quarter", "rcfile", "rebuild", "rely", "rename", "repair",
    "replace", "reset", "restrict", "rewrite", "role", "roles", "schema", "schemas", "second", "semi", "sequencefile",
    "serde", "serdeproperties", "sets", "show", "skewed", "sort", "sorted", "source", "statistics", "stored", "string",
    "struct", "tables", "tblproperties", "temporary", "terminated", "textfile", "tinyint", "touch", "transactions",
    "uniontype", "unlock", "unset", "use", "view", "views", "week", "year",
];

/// The reserved words, then the others, in lower case.
pub const KEYWORDS: [&[&str]; 2] = [RESERVED, UNRESERVED];

/// Whether `word`, in any case, needs backticks to be a name.
pub fn is_reserved(word: &str) -> bool {
    RESERVED.binary_search_by(|reserved| reserved.bytes().cmp(word.bytes().map(|b| b.to_ascii_lowercase()))).is_ok()
}
