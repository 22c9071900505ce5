//! Paths, listings, globs and block counting, on an in-memory store.

use std::rc::Rc;

use futures::executor::block_on;
use skep_hdfs::{Actor, FileSystems, FsError, Prepared, Status, Uri};
use skep_store::{BLOCK_BYTES, MemoryStore, Writers};

fn with_files(paths: &[&str]) -> FileSystems {
    let actor = Actor { user: "root".into(), now_millis: 0, replication: 3 };
    let mut files = FileSystems::new(Rc::new(MemoryStore::default()), Rc::new(Writers::new(7, 0)), None, actor);
    files.format();
    for path in paths {
        block_on(files.write(&Uri::hdfs(path), path.as_bytes())).unwrap();
    }
    commit(&mut files);
    files
}

fn commit(files: &mut FileSystems) -> Prepared {
    let prepared = block_on(files.prepare()).unwrap();
    files.finish(&prepared).unwrap();
    files.journals().into_iter().for_each(|journal| journal.settle());
    files.begin(files.actor().clone());
    prepared
}

fn paths(statuses: Vec<Status>) -> String {
    statuses.iter().map(|status| status.uri.path()).collect::<Vec<_>>().join(" ")
}

#[test]
fn written_paths_resolve_as_in_hadoop() {
    for (text, expected) in [
        ("a/../b/", "hdfs://localhost:9000/user/root/b"),
        ("hdfs://node1:8020/a//b", "hdfs://localhost:9000/a/b"),
        ("hdfs:///../a", "hdfs://localhost:9000/a"),
        ("file:///root/a b", "file:/root/a b"),
    ] {
        assert_eq!(Uri::resolve(text, &Uri::hdfs("/user/root")).unwrap().to_string(), expected);
    }
    assert_eq!("s3://bucket/a".parse::<Uri>(), Err(FsError::UnknownScheme("s3".into())));
}

#[test]
fn a_listing_is_not_confused_by_names_that_sort_around_the_slash() {
    let mut files = with_files(&["/d/a/x", "/d/a.txt", "/d/a0", "/d/a-b/y", "/d0"]);
    assert_eq!(paths(files.list(&Uri::hdfs("/d")).unwrap()), "/d/a /d/a-b /d/a.txt /d/a0");
    files.rename(&Uri::hdfs("/d/a"), &Uri::hdfs("/d/z")).unwrap();
    assert_eq!(paths(files.data_files(&Uri::hdfs("/d")).unwrap()), "/d/a-b/y /d/a.txt /d/a0 /d/z/x");
}

#[test]
fn globs_match_component_by_component() {
    let files = with_files(&["/d/a/1.txt", "/d/a/2.csv", "/d/b/3.txt", "/d/茶*"]);
    for (pattern, expected) in [
        ("/d/*/*.txt", "/d/a/1.txt /d/b/3.txt"),
        ("/d/{b/3,a/{1,9}}.txt", "/d/a/1.txt /d/b/3.txt"),
        ("/d/a/[^0-1].*", "/d/a/2.csv"),
        ("/d/?\\*", "/d/茶*"),
        ("/d/c", ""),
    ] {
        assert_eq!(paths(files.glob(&Uri::hdfs(pattern)).unwrap()), expected, "{pattern}");
    }
    assert!(files.glob(&Uri::hdfs("/d/[a")).is_err());
}

#[test]
fn a_block_is_released_with_its_last_copy() {
    let mut files = with_files(&["/a"]);
    files.copy(&Uri::hdfs("/a"), &Uri::local("/root/b")).unwrap();
    files.delete(&Uri::hdfs("/a")).unwrap();
    assert_eq!(commit(&mut files).released, []);
    assert_eq!(block_on(files.read(&Uri::local("/root/b"))).unwrap(), b"/a");
    files.delete(&Uri::local("/root")).unwrap();
    assert_eq!(commit(&mut files).released_bytes, 2);
}

#[test]
fn large_files_are_cut_at_line_ends() {
    let (mut files, uri) = (with_files(&[]), Uri::hdfs("/big"));
    let text = b"0123456789\n".repeat(BLOCK_BYTES / 5);
    block_on(files.write(&uri, &text)).unwrap();
    block_on(files.append(&uri, b"end\n")).unwrap();
    let blocks = files.content(&uri).unwrap().blocks;
    assert!(blocks.len() == 3 && blocks.iter().all(|block| block.ends_line));
    let across = u64::from(blocks[0].length);
    assert_eq!(block_on(files.read_range(&uri, across - 2..across + 2)).unwrap(), b"9\n01");
    assert_eq!(block_on(files.read(&uri)).unwrap(), [&text[..], b"end\n"].concat());
    assert_eq!(commit(&mut files).unused.len(), 1);
}
