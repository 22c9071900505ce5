//! `hive-site.xml`, and what belongs to one client alone.

use futures::executor::block_on;
use skep_driver::Client;

use crate::bench::Bench;

const SITE: &str = "/opt/hive/conf/hive-site.xml";

#[test]
fn the_site_file_lies_under_set_and_a_broken_one_is_reported_once() {
    let mut bench = Bench::new(false);
    let property = "<property><name>hive.metastore.warehouse.dir</name><value>/shelf</value></property>";
    bench.write(SITE, &format!("<configuration>{property}</configuration>"));
    bench.ok("create database from_site");
    bench.ok("set hive.metastore.warehouse.dir=/other");
    bench.ok("create database from_set");
    bench.ok("reset");
    bench.write(SITE, "<configuration>");
    assert!(bench.ok("create database after_reset").notices[0].en.starts_with("hive-site.xml was not read"));
    let listing = bench.ok("dfs -ls -C /shelf /other");
    assert_eq!(listing.output.stdout(), "/shelf/after_reset.db\n/shelf/from_site.db\n/other/from_set.db\n");
    assert_eq!(listing.notices, []);
}

#[test]
fn each_client_has_its_own_temporary_tables_which_end_with_it() {
    let mut bench = Bench::new(true);
    bench.ok("create temporary table t as select 'outer'");
    let outer = block_on(bench.session.switch_client(Client::new("guest")));
    bench.ok("create temporary table t as select 'inner'");
    assert_eq!(bench.ok("select * from t").output.stdout(), "inner\n");
    block_on(bench.session.end_client()).unwrap();
    block_on(bench.session.switch_client(outer));
    assert_eq!(bench.ok("select * from t").output.stdout(), "outer\n");
    let picture = bench.picture();
    assert!(!picture.values().any(|entry| entry.contains("inner")) && bench.orphans().is_empty());
}
