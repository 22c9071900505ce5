//! Seeded scripts that write in every way there is. Some of their statements fail, which is part of the test.

use crate::bench::Bench;

const DELIMITED: &str = "row format delimited fields terminated by ','";

pub fn prepared(keeps_history: bool) -> Bench {
    let mut bench = Bench::new(keeps_history);
    bench.write("/root/teas.txt", "1,green\n2,black\n3,green\n");
    bench.ok(&format!("create table t (id int, name string) {DELIMITED}"));
    bench.ok(&format!("create table p (id int) partitioned by (name string) {DELIMITED}"));
    bench.ok(&format!("create table b (id int, name string) clustered by (id) into 2 buckets {DELIMITED}"));
    bench.ok("load data local inpath 'teas.txt' into table t");
    bench.ok("set hive.exec.dynamic.partition.mode=nonstrict");
    bench.ok("set hive.support.concurrency=true");
    bench.ok("set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");
    bench.ok("create table a (id int, name string) stored as orc tblproperties ('transactional' = 'true')");
    bench.ok("insert into a values (1, 'old'), (7, 'kept')");
    bench
}

/// Every kind of statement once, in an order that depends on the seed.
pub fn script(seed: u64) -> Vec<&'static str> {
    let mut statements = vec![
        "load data local inpath 'teas.txt' overwrite into table t",
        "load data local inpath 'teas.txt' into table p",
        "load data local inpath 'teas.txt' into table b",
        "load data inpath '/out' into table t",
        "insert into t values (4, 'white')",
        "insert overwrite table t select id + 1, name from t",
        "insert overwrite table p partition (name) select * from t",
        "from t insert into b select * insert overwrite directory '/out' select id",
        "insert overwrite local directory 'out' select name, count(*) from t group by name",
        "insert into t select id, assert_true(id < 0) from t",
        "merge into a using (select distinct id from t) s on a.id = s.id \
         when matched then update set name = 'new' when not matched then insert values (s.id, 'added')",
        "create table c as select * from t",
        "alter table p drop partition (name = 'green')",
        "alter table c rename to d",
        "drop table b",
        "analyze table t compute statistics for columns",
        "export table p to '/export'",
        "import table i from '/export'",
        "dfs -appendToFile /root/teas.txt /log",
        "dfs -cp /user/hive/warehouse/t /copy",
    ];
    fastrand::Rng::with_seed(seed).shuffle(&mut statements);
    statements
}
