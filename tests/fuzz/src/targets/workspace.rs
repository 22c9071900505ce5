//! An exported workspace. An input that is no zip stands for the manifest of one, so that damage gets past the checksum.

use std::io::{Read, Write};

use futures::executor::block_on;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use skep_protocol::{Request, TableName};

use crate::sandbox::Sandbox;

const MANIFEST: &str = "skep-workspace.json";
const SETTINGS: &str = "set hive.support.concurrency=true; set hive.exec.dynamic.partition.mode=nonstrict;
    set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;";
const WAREHOUSE: &str = "
    create table t (id int not null, price decimal(6,2), tags map<string,array<char(3)>>) partitioned by (day date)
      clustered by (id) sorted by (id) into 2 buckets;
    insert into t partition (day = '2024-01-02') select 1, 2.5, map('k', array(cast('v' as char(3))));
    create table a (id int default 7, name varchar(9)) stored as orc tblproperties ('transactional' = 'true');
    insert into a values (1, 'x');
    analyze table a compute statistics for columns;
    create view v as select id from a;
    grant select on a to user guest;";
const STATEMENTS: [&str; 6] = [
    "describe formatted #",
    "show create table #",
    "select * from #",
    "insert into # select * from #",
    "show grant on #",
    "drop table #",
];

thread_local! {
    static SOUND: Vec<u8> = export();
    static ENTRIES: Vec<(String, Vec<u8>)> = SOUND.with(|zip| unzip(zip));
}

fn export() -> Vec<u8> {
    let mut sandbox = Sandbox::new();
    sandbox.run(&[SETTINGS, WAREHOUSE].concat()).iter().for_each(|outcome| assert_eq!(outcome.failure, None));
    let mut zip = Vec::new();
    block_on(sandbox.session.export_workspace(Some("{}".into()), &mut zip)).unwrap();
    zip
}

fn unzip(zip: &[u8]) -> Vec<(String, Vec<u8>)> {
    let archive = ZipArchive::from_slice(zip).unwrap();
    let (mut records, mut entries) = (archive.entries(), Vec::new());
    while let Some(record) = records.next_entry().unwrap() {
        let (packed, mut bytes) = (archive.get_entry(record.wayfinder()).unwrap().data(), Vec::new());
        match record.compression_method() {
            CompressionMethod::STORE => bytes.extend(packed),
            _ => drop(flate2::read::DeflateDecoder::new(packed).read_to_end(&mut bytes).unwrap()),
        }
        entries.push((String::from_utf8_lossy(record.file_path().as_ref()).into_owned(), bytes));
    }
    entries
}

fn zip_with(manifest: &[u8], entries: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in entries {
        let (mut entry, config) = zip.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(if name == MANIFEST { manifest } else { bytes }).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap()
}

pub fn seeds() -> Vec<Vec<u8>> {
    let manifest = ENTRIES.with(|entries| entries.iter().find(|(name, _)| name == MANIFEST).unwrap().1.clone());
    vec![SOUND.with(Vec::clone), manifest.clone(), manifest.clone(), manifest]
}

/// A refused import changes nothing. After an accepted one, whatever it brought can be used without a panic.
pub fn check(input: &[u8]) {
    let zip = if input.starts_with(b"PK") { input.to_vec() } else { ENTRIES.with(|entries| zip_with(input, entries)) };
    let mut sandbox = Sandbox::new();
    let before = sandbox.generation();
    if block_on(sandbox.session.import_workspace(&zip)).is_err() {
        return assert_eq!(sandbox.generation(), before);
    }
    sandbox.ask(Request::Catalog { opened: Vec::new() }).unwrap();
    sandbox.run(SETTINGS);
    for name in ["v", "t", "a"] {
        sandbox.ask(Request::Table { table: TableName { database: "default".into(), name: name.into() } }).ok();
        for statement in STATEMENTS {
            sandbox.run(&statement.replace('#', name));
        }
    }
    sandbox.assert_intact();
}
