//! What a recorded script cannot show: other users, the `sys` database, and compactions that finish.

use futures::executor::block_on;
use skep_driver::Client;

use crate::bench::Bench;

fn after(script: &str) -> Bench {
    let mut bench = Bench::new(false);
    script.split(';').for_each(|statement| drop(bench.ok(statement)));
    bench
}

#[test]
fn a_user_reads_a_view_but_not_the_table_behind_it() {
    let mut bench = after(
        "create table pay (name string, wage int); insert into pay values ('Mei', 9); create database shop;
         create view staff as select name from pay; create role clerks; grant clerks to user bo;
         grant select on staff to role clerks",
    );
    let mut bo = Client::new("bo");
    bo.settings.set_from_command_line("hive.security.authorization.enabled", "true");
    block_on(bench.session.switch_client(bo));

    assert_eq!(bench.ok("select * from staff").output.stdout(), "Mei\n");
    bench.ok("create table own (a int)");
    bench.ok("insert into own values (1)");
    for (statement, needed) in [
        ("select * from pay", "QUERY [[SELECT] on Object [type=TABLE_OR_VIEW, name=default.pay]]"),
        ("drop table pay", "DROPTABLE [[OBJECT OWNERSHIP] on Object [type=TABLE_OR_VIEW, name=default.pay]]"),
        ("create table shop.t (a int)", "CREATETABLE [[OBJECT OWNERSHIP] on Object [type=DATABASE, name=shop]]"),
        (
            "create view lent as select * from staff",
            "CREATEVIEW [[SELECT with grant] on Object [type=TABLE_OR_VIEW, name=default.staff]]",
        ),
    ] {
        let error = bench.run(statement).error.expect(statement);
        assert!(error.message().ends_with(needed), "{error}");
    }
    bench.ok("set role none");
    assert!(bench.run("select * from staff").error.is_some());
}

#[test]
fn sys_joins_up_and_cannot_be_changed() {
    let mut bench = after(
        "create table pick (kg int) partitioned by (day int); alter table pick add partition (day=1);
         alter table pick add columns (farm string); alter table pick add partition (day=2); use sys",
    );
    let query = "select t.tbl_name, p.part_name, count(*) from tbls t join `partitions` p on t.tbl_id = p.tbl_id
                 join sds s on p.sd_id = s.sd_id join columns_v2 c on s.cd_id = c.cd_id group by t.tbl_name, p.part_name";
    assert_eq!(bench.ok(query).output.stdout(), "pick\tday=1\t1\npick\tday=2\t2\n");
    assert_eq!(bench.ok("show databases").output.stdout(), "default\n");
    for statement in ["drop table tbls", "create table t (a int)", "create view v as select 1", "drop database sys"] {
        assert_eq!(bench.run(statement).error.expect(statement).message(), "The sys database is read-only");
    }
}

#[test]
fn compaction_replaces_directories_and_keeps_row_ids() {
    let mut bench = after(
        "set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
         create table t (id int) stored as orc location '/t' tblproperties ('transactional'='true');
         insert into t values (1), (2), (3); update t set id = 20 where id = 2; delete from t where id = 1",
    );
    let rows = bench.ok("select row__id, id from t").output.stdout();
    assert_eq!(rows.lines().count(), 2);
    for (kind, left) in
        [("minor", "/t/delete_delta_0000001_0000003\n/t/delta_0000001_0000003\n"), ("major", "/t/base_0000003\n")]
    {
        bench.ok(&format!("alter table t compact '{kind}'"));
        assert_eq!(bench.ok("dfs -ls -C /t").output.stdout(), left);
        assert_eq!(bench.ok("select row__id, id from t").output.stdout(), rows);
    }
    assert_eq!(bench.ok("show compactions").output.stdout().matches("succeeded").count(), 2);
}
