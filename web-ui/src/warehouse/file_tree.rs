//! HDFS and the local disk as one tree, lit where a query read and greyed where it pruned.

use skep_protocol::{Disk, Entry, Listing, Location, Reply, Request, TableName, TableRead};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::repair_banner;
use crate::env::{Env, Shared, use_env};
use crate::hooks::{use_answer, use_local};
use crate::state::{Action, Dialog, Naming, Subject};
use crate::widgets::{Button, Icon, Tree, TreeRow, menu, pending};
use crate::{dom, figures};

/// A directory lists this many more entries at a time.
const PAGE: u32 = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub reads: Shared<Vec<TableRead>>,
    /// The file on show elsewhere, which the tree opens up to.
    pub shown: Option<Location>,
}

struct View {
    /// With how many entries to list of each.
    open: Vec<(Location, u32)>,
    selected: Option<Location>,
}

impl Default for View {
    fn default() -> Self {
        let mut view = Self { open: Vec::new(), selected: None };
        view.open_down_to(Location::warehouse());
        view.open_down_to(Location::home());
        view
    }
}

impl View {
    fn open_down_to(&mut self, directory: Location) {
        for directory in std::iter::successors(Some(directory), Location::parent) {
            if !self.is_open(&directory) {
                self.open.push((directory, PAGE));
            }
        }
    }

    fn is_open(&self, directory: &Location) -> bool {
        self.open.iter().any(|(open, _)| open == directory)
    }

    fn toggle(&mut self, directory: &Location) {
        match self.is_open(directory) {
            true => self.open.retain(|(open, _)| open != directory),
            false => self.open.push((directory.clone(), PAGE)),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Directory,
    File,
    /// Stands for the entries of its directory that are not listed yet.
    More,
}

#[component]
pub fn FileTree(Props { reads, shown }: &Props) -> Html {
    let env = use_env();
    let picker = use_node_ref();
    let local = use_local::<View>();
    use_effect_with(
        (reads.clone(), shown.clone()),
        with!([local] move |(reads, shown): &(Shared<Vec<TableRead>>, Option<Location>)| {
            local.update(|view| {
                reads.iter().for_each(|read| view.open_down_to(Location::new(Disk::Hdfs, &read.directory)));
                if let Some(directory) = shown.as_ref().and_then(Location::parent) {
                    view.open_down_to(directory);
                    view.selected = shown.clone();
                }
            });
        }),
    );
    let view = local.get();
    let answer = use_answer(Some(Request::List { directories: view.open.clone() }));
    let listings = if let Some(Reply::Listings(listings)) = answer.reply() { &listings[..] } else { &[] };

    let mut walk =
        Walk { env: &env, view: &view, listings, reads, nodes: Vec::new(), rows: Vec::new(), unregistered: None };
    walk.disk(Disk::Hdfs, Icon::Hive, "HDFS".into());
    walk.disk(Disk::Local, Icon::Disk, t!(env, "Local disk", "本地磁盘"));
    let Walk { nodes, rows, unregistered, .. } = walk;
    let nodes = Shared::new(nodes);
    let selected = nodes.iter().position(|(location, _)| Some(location) == view.selected.as_ref());
    let directory_of = with!([nodes] move |index: Option<usize>| match index.and_then(|index| nodes.get(index)) {
        Some((directory, Kind::Directory)) => directory.clone(),
        other => other.and_then(|(file, _)| file.parent()).unwrap_or_else(Location::home),
    });
    let directory = directory_of(selected);

    let on_select =
        local.on(with!([nodes] move |view: &mut View, index: usize| view.selected = Some(nodes[index].0.clone())));
    let on_open = local.on(with!([env, nodes] move |view: &mut View, index: usize| match &nodes[index] {
        (directory, Kind::Directory) => view.toggle(directory),
        (file, Kind::File) => env.dispatch(Action::Inspect(Some(Subject::File(file.clone())))),
        (more, Kind::More) => view.open.iter_mut().filter(|(open, _)| open.child("") == *more).for_each(|(_, limit)| *limit += PAGE),
    }));
    let onchange = with!([env, directory] move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        env.upload(input.files(), directory.clone());
        input.set_value("");
    });
    let ondrop = with!([env] move |event: DragEvent| {
        event.prevent_default();
        event.stop_propagation();
        env.upload(event.data_transfer().and_then(|data| data.files()), directory_of(dom::index_at(&event)));
    });
    let pick = with!([picker] move |_| picker.cast::<HtmlInputElement>().iter().for_each(|input| input.click()));
    let target = selected.map(|index| &nodes[index]).filter(|(location, _)| location.parent().is_some());

    html! {
        <section class="panel files" {ondrop}>
            <div class="toolbar">
                <h2>{t!(env, "Files", "文件")}</h2>
                <input ref={picker} type="file" multiple=true hidden=true {onchange} />
                {Button::new(t!(env, "Upload", "上传"), pick).icon(Icon::Upload).look("quiet").disabled(env.busy)
                    .title(t!(env, "Upload to {}", "上传到 {}", directory.path)).html()}
                {file_menu(&env, directory, target.map(|(location, _)| location))}
            </div>
            if let Some(table) = unregistered { {repair_banner(&env, table)} }
            <div class="scroller">
                if listings.is_empty() && answer.reply().is_none() {
                    {pending(&env, &answer)}
                } else {
                    <Tree label={t!(env, "Files", "文件")} {rows} {selected} {on_select} on_toggle={on_open.clone()} {on_open} />
                }
            </div>
        </section>
    }
}

fn file_menu(env: &Env, directory: Location, target: Option<&Location>) -> Html {
    let item = |label, icon, dialog| Button::new(label, env.on(Action::ShowDialog(Some(dialog)))).icon(icon);
    let mut items = vec![
        item(t!(env, "New file", "新建文件"), Icon::File, Dialog::Name(Naming::NewFile(directory.clone()))),
        item(t!(env, "New directory", "新建目录"), Icon::Folder, Dialog::Name(Naming::NewDirectory(directory))),
    ];
    if let Some(target) = target {
        let name = target.name();
        items.push(item(
            t!(env, "Rename {name}", "重命名 {name}"),
            Icon::Rename,
            Dialog::Name(Naming::File(target.clone())),
        ));
        items.push(item(t!(env, "Delete {name}", "删除 {name}"), Icon::Trash, Dialog::Delete(target.clone())));
    }
    menu(t!(env, "File actions", "文件操作"), Icon::More, items)
}

/// Flattens the open directories into rows.
struct Walk<'a> {
    env: &'a Env,
    view: &'a View,
    listings: &'a [Listing],
    reads: &'a [TableRead],
    nodes: Vec<(Location, Kind)>,
    rows: Vec<TreeRow>,
    unregistered: Option<&'a TableName>,
}

impl<'a> Walk<'a> {
    fn listing(&self, directory: &Location) -> Option<&'a Listing> {
        self.listings.iter().find(|listing| listing.directory == *directory).filter(|_| self.view.is_open(directory))
    }

    fn disk(&mut self, disk: Disk, icon: Icon, label: AttrValue) {
        self.add(Location::new(disk, "/"), Kind::Directory, TreeRow::new(0, icon, label, AttrValue::default()));
    }

    fn add(&mut self, location: Location, kind: Kind, row: TreeRow) {
        let depth = row.depth + 1;
        let listing = self.listing(&location).filter(|_| kind == Kind::Directory);
        self.rows.push(TreeRow { expanded: (kind == Kind::Directory).then(|| self.view.is_open(&location)), ..row });
        self.nodes.push((location, kind));
        let Some(Listing { directory, entries, total }) = listing else { return };
        entries.iter().for_each(|entry| self.entry(directory, entry, depth));
        if let rest @ 1.. = total - entries.len() as u32 {
            let label = t!(self.env, "{} more…", "还有 {} 项…", figures::count(rest));
            self.add(directory.child(""), Kind::More, TreeRow::new(depth, Icon::More, label, AttrValue::default()));
        }
    }

    fn entry(&mut self, directory: &Location, entry: &'a Entry, depth: usize) {
        let (env, mut location, mut label) = (self.env, directory.child(&entry.name), entry.name.clone());
        // The directories above the warehouse share its row while they hold nothing else.
        while location.disk == Disk::Hdfs
            && Location::warehouse().path.starts_with(&location.child("").path)
            && let Some([only @ Entry { is_directory: true, .. }]) =
                self.listing(&location).map(|listing| &listing.entries[..])
        {
            (location, label) = (location.child(&only.name), format!("{label}/{}", only.name));
        }
        self.unregistered = self.unregistered.or(entry.unregistered_in.as_ref());
        let mark = match was_read(self.reads, &location) {
            _ if entry.unregistered_in.is_some() => Some(("unregistered", t!(env, "not in metastore", "未登记"))),
            Some(true) => Some(("read", t!(env, "read", "已读取"))),
            Some(false) if self.reads.iter().all(|read| entry.modified <= read.at) => {
                Some(("pruned", t!(env, "pruned", "已裁剪")))
            }
            _ => None,
        };
        let (kind, icon) = if entry.is_directory { (Kind::Directory, Icon::Folder) } else { (Kind::File, Icon::File) };
        self.add(
            location,
            kind,
            TreeRow { mark, ..TreeRow::new(depth, icon, label.into(), figures::size(entry.bytes).into()) },
        );
    }
}

/// `None` outside the tables that the statement scanned.
fn was_read(reads: &[TableRead], location: &Location) -> Option<bool> {
    let inside = location.child("").path;
    let mut scanned = reads
        .iter()
        .filter(|read| location.disk == Disk::Hdfs && inside.starts_with(&format!("{}/", read.directory)))
        .peekable();
    scanned.peek()?;
    Some(scanned.any(|TableRead { files, .. }| {
        let first_inside = files.get(files.partition_point(|file| *file < inside));
        files.binary_search(&location.path).is_ok() || first_inside.is_some_and(|file| file.starts_with(&inside))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_begins_like_a_read_one_is_still_pruned() {
        let table = TableName { database: "default".into(), name: "t".into() };
        let files = vec!["/t/day=10/000000_0".to_owned()];
        let reads = [TableRead { table, directory: "/t".into(), files, at: 0, partitions_read: 1, partitions: 2 }];
        let paths = ["/t", "/t/day=10", "/t/day=10/000000_0", "/t/day=1", "/t/day=10/000001_0", "/t2"];
        let marks = paths.map(|path| was_read(&reads, &Location::new(Disk::Hdfs, path)));
        assert_eq!(marks, [Some(true), Some(true), Some(true), Some(false), Some(false), None]);
    }
}
