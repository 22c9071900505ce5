//! The keys that have an effect in Skep. To honour another, add a line here and read it with `Settings::get`.

use std::marker::PhantomData;

/// An honoured key whose value is a `T`.
#[derive(Debug)]
pub struct Key<T> {
    pub(crate) name: &'static str,
    value: PhantomData<T>,
}

impl<T> Key<T> {
    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// A type that a setting can be read as. Text that does not parse counts as the key's default, as in Hadoop.
pub trait Setting: Default {
    fn parse(text: &str) -> Option<Self>;
}

impl Setting for bool {
    fn parse(text: &str) -> Option<Self> {
        text.trim().to_ascii_lowercase().parse().ok()
    }
}

impl Setting for i64 {
    fn parse(text: &str) -> Option<Self> {
        text.trim().parse().ok()
    }
}

impl Setting for f64 {
    fn parse(text: &str) -> Option<Self> {
        text.trim().trim_end_matches(['f', 'F', 'd', 'D']).parse().ok()
    }
}

impl Setting for String {
    fn parse(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

macro_rules! honoured {
    ($($constant:ident: $ty:ty = $name:literal;)*) => {
        $(#[doc = $name] pub const $constant: Key<$ty> = Key { name: $name, value: PhantomData };)*
        pub(crate) const HONOURED: &[&str] = &[$($name),*];
    };
}

honoured! {
    // The session and the command line
    PRINT_HEADER: bool = "hive.cli.print.header";
    PRINT_ESCAPED_LINE_ENDS: bool = "hive.cli.print.escape.crlf";
    PRINT_CURRENT_DB: bool = "hive.cli.print.current.db";
    CLI_PROMPT: String = "hive.cli.prompt";
    CLI_ERRORS_IGNORE: bool = "hive.cli.errors.ignore";
    SESSION_SILENT: bool = "hive.session.silent";
    OPERATION_LOG: bool = "hive.server2.logging.operation.enabled";
    OPERATION_LOG_LEVEL: String = "hive.server2.logging.operation.level";
    CONF_VALIDATION: bool = "hive.conf.validation";
    CONF_RESTRICTED_LIST: String = "hive.conf.restricted.list";
    CONF_HIDDEN_LIST: String = "hive.conf.hidden.list";
    VARIABLE_SUBSTITUTE: bool = "hive.variable.substitute";
    VARIABLE_SUBSTITUTE_DEPTH: i64 = "hive.variable.substitute.depth";
    LOCAL_TIME_ZONE: String = "hive.local.time.zone";
    AUTHORIZATION_ENABLED: bool = "hive.security.authorization.enabled";
    LANGUAGE: String = "skep.language";

    // Tables and files
    WAREHOUSE_DIR: String = "hive.metastore.warehouse.dir";
    REPLICATION: i64 = "dfs.replication";
    READ_SUBDIRECTORIES: bool = "mapreduce.input.fileinputformat.input.dir.recursive";
    MAX_CREATED_FILES: i64 = "hive.exec.max.created.files";
    FILE_FORMAT_CHECK: bool = "hive.fileformat.check";
    DEFAULT_FILE_FORMAT: String = "hive.default.fileformat";
    DEFAULT_FILE_FORMAT_MANAGED: String = "hive.default.fileformat.managed";
    DEFAULT_SERDE: String = "hive.default.serde";
    DEFAULT_RCFILE_SERDE: String = "hive.default.rcfile.serde";
    MATERIALIZED_VIEW_FORMAT: String = "hive.materializedview.fileformat";
    SPECIAL_CHARACTERS_IN_NAMES: bool = "hive.support.special.characters.tablename";
    SCHEMA_EVOLUTION: bool = "hive.exec.schema.evolution";
    DISALLOW_INCOMPATIBLE_TYPE_CHANGES: bool = "hive.metastore.disallow.incompatible.col.type.changes";
    PARTITION_NAME_WHITELIST: String = "hive.metastore.partition.name.whitelist.pattern";
    STRICT_MANAGED_TABLES: bool = "metastore.strict.managed.tables";
    TRANSACTION_MANAGER: String = "hive.txn.manager";
    MERGE_CARDINALITY_CHECK: bool = "hive.merge.cardinality.check";
    TYPECHECK_ON_INSERT: bool = "hive.typecheck.on.insert";
    DECODE_PARTITION_NAME: bool = "hive.decode.partition.name";
    MSCK_PATH_VALIDATION: String = "hive.msck.path.validation";
    DISPLAY_PARTITION_COLUMNS_SEPARATELY: bool = "hive.display.partition.cols.separately";
    DROP_IGNORE_NONEXISTENT: bool = "hive.exec.drop.ignorenonexistent";
    STATS_AUTOGATHER: bool = "hive.stats.autogather";
    COMPRESS_OUTPUT: bool = "hive.exec.compress.output";
    OUTPUT_CODEC: String = "mapreduce.output.fileoutputformat.compress.codec";
    OUTPUT_COMPRESSION_TYPE: String = "mapreduce.output.fileoutputformat.compress.type";
    AVRO_OUTPUT_CODEC: String = "avro.output.codec";
    MERGE_MAP_FILES: bool = "hive.merge.mapfiles";
    MERGE_MAPRED_FILES: bool = "hive.merge.mapredfiles";
    MERGE_SIZE_PER_TASK: i64 = "hive.merge.size.per.task";
    MERGE_SMALL_FILES_AVERAGE: i64 = "hive.merge.smallfiles.avgsize";
    CACHE_COLUMNS: bool = "skep.cache.columns";
    MEMORY_LIMIT: i64 = "skep.memory.limit";
    BLOCK_SIZE: i64 = "skep.block.size";

    // Dynamic partitions
    DYNAMIC_PARTITION: bool = "hive.exec.dynamic.partition";
    DYNAMIC_PARTITION_MODE: String = "hive.exec.dynamic.partition.mode";
    MAX_DYNAMIC_PARTITIONS: i64 = "hive.exec.max.dynamic.partitions";
    MAX_DYNAMIC_PARTITIONS_PER_NODE: i64 = "hive.exec.max.dynamic.partitions.pernode";
    DEFAULT_PARTITION_NAME: String = "hive.exec.default.partition.name";

    // What the compiler accepts
    MAPRED_MODE: String = "hive.mapred.mode";
    STRICT_ORDER_BY_NO_LIMIT: bool = "hive.strict.checks.orderby.no.limit";
    STRICT_NO_PARTITION_FILTER: bool = "hive.strict.checks.no.partition.filter";
    STRICT_CARTESIAN_PRODUCT: bool = "hive.strict.checks.cartesian.product";
    INTEGER_TIMESTAMP_IN_SECONDS: bool = "hive.int.timestamp.conversion.in.seconds";
    STRICT_TYPE_SAFETY: bool = "hive.strict.checks.type.safety";
    STRICT_BUCKETING: bool = "hive.strict.checks.bucketing";
    QUOTED_IDENTIFIERS: String = "hive.support.quoted.identifiers";
    GROUP_BY_POSITION: bool = "hive.groupby.position.alias";
    ORDER_BY_POSITION: bool = "hive.orderby.position.alias";
    GROUP_AND_ORDER_BY_POSITION: bool = "hive.groupby.orderby.position.alias";
    UNIQUE_COLUMN_NAMES: bool = "hive.resultset.use.unique.column.names";
    REMOVE_ORDER_BY_IN_SUBQUERY: bool = "hive.remove.orderby.in.subquery";
    CBO_ENABLE: bool = "hive.cbo.enable";
    COMPATIBILITY: String = "hive.compat";
    INPUT_FORMAT: String = "hive.input.format";
    GROUPING_SETS_PER_JOB: i64 = "hive.new.job.grouping.set.cardinality";
    MULTI_GROUP_BY_SINGLE_REDUCER: bool = "hive.multigroupby.singlereducer";

    // Plans and jobs
    FETCH_TASK_CONVERSION: String = "hive.fetch.task.conversion";
    QUERY_USING_STATS: bool = "hive.compute.query.using.stats";
    PARALLEL_JOBS: bool = "hive.exec.parallel";
    MAP_AGGREGATION: bool = "hive.map.aggr";
    SPREAD_DISTINCT: bool = "hive.optimize.countdistinct";
    GROUP_BY_SKEW: bool = "hive.groupby.skewindata";
    AUTO_CONVERT_JOIN: bool = "hive.auto.convert.join";
    SMALL_TABLE_FILE_SIZE: i64 = "hive.mapjoin.smalltable.filesize";
    BUCKET_MAP_JOIN: bool = "hive.optimize.bucketmapjoin";
    ENFORCE_BUCKET_MAP_JOIN: bool = "hive.enforce.bucketmapjoin";
    SORT_MERGE_JOIN: bool = "hive.optimize.bucketmapjoin.sortedmerge";
    AUTO_SORT_MERGE_JOIN: bool = "hive.auto.convert.sortmerge.join";
    SKEW_JOIN: bool = "hive.optimize.skewjoin";
    SKEW_JOIN_KEY: i64 = "hive.skewjoin.key";
    IGNORE_MAP_JOIN_HINT: bool = "hive.ignore.mapjoin.hint";
    PREDICATE_PUSHDOWN: bool = "hive.optimize.ppd";
    VECTORIZED_EXECUTION: bool = "hive.vectorized.execution.enabled";
    REDUCERS: i64 = "mapreduce.job.reduces";
    REDUCERS_MAX: i64 = "hive.exec.reducers.max";
    BYTES_PER_REDUCER: i64 = "hive.exec.reducers.bytes.per.reducer";
    SPLIT_MAX_SIZE: i64 = "mapreduce.input.fileinputformat.split.maxsize";
    DISABLED_RULES: String = "skep.optimizer.disabled.rules";
}
