//! Where files go. Those in the warehouse are staged and then LOADed, so that they end in the cluster's own warehouse.
//! Those that the user gave a LOCATION keep that path, below the export's directory.

use std::collections::HashSet;

use skep_error::Result;
use skep_hdfs::{Disk, Uri};
use skep_metastore::{DEFAULT_DATABASE, Database, Metastore, Partition, Table};

use super::spelling::literal;

pub struct Places {
    /// The directories of the tables and partitions that have a LOCATION of their own.
    chosen: HashSet<String>,
    /// The files that are in the export already. Tables may share them.
    pub taken: HashSet<String>,
}

impl Places {
    pub fn of(metastore: &Metastore) -> Result<Self> {
        let mut chosen = HashSet::new();
        for table in metastore.permanent_tables().filter(|table| table.view.is_none()) {
            let is_moved = has_own_location(metastore, table)?;
            if is_moved && !table.is_partitioned() {
                chosen.insert(exported_path(&table.location.parse()?));
            }
            for partition in metastore.partitions(table) {
                if is_moved || !is_child(&partition.location, &table.location, &Partition::name(partition, table))? {
                    chosen.insert(exported_path(&partition.location.parse()?));
                }
            }
        }
        Ok(Self { chosen, taken: HashSet::new() })
    }

    /// Also true of a directory in the warehouse that another table's LOCATION covers, so that the two still share it.
    pub fn keeps(&self, directory: &Uri) -> bool {
        std::iter::successors(Some(directory.clone()), Uri::parent)
            .any(|uri| self.chosen.contains(&exported_path(&uri)))
    }
}

fn is_child(location: &str, parent: &str, name: &str) -> Result<bool> {
    Ok(location.parse::<Uri>()? == parent.parse::<Uri>()?.join(name))
}

pub fn has_own_location(metastore: &Metastore, table: &Table) -> Result<bool> {
    let database = metastore.database(&table.database);
    database.map_or(Ok(true), |database| Ok(!is_child(&table.location, &database.location, &table.name)?))
}

pub fn database_has_own_location(metastore: &Metastore, database: &Database) -> Result<bool> {
    let name = format!("{}.db", database.name);
    let default = metastore.database(DEFAULT_DATABASE);
    default.map_or(Ok(true), |default| Ok(!is_child(&database.location, &default.location, &name)?))
}

/// Below `data/`.
pub fn exported_path(uri: &Uri) -> String {
    let disk = if uri.disk() == Disk::Hdfs { "hdfs" } else { "local" };
    format!("{disk}{}", portable(uri.path().trim_end_matches('/')))
}

/// Escapes what Windows takes for a part of a path, or Hadoop for a scheme or a pattern.
pub fn portable(path: &str) -> String {
    let is_special = |letter: char| letter.is_ascii_control() || "\\:*?[{".contains(letter);
    let escape = |letter: char| if is_special(letter) { format!("%{:02X}", letter as u32) } else { letter.into() };
    path.chars().map(escape).collect()
}

/// The literal for a path below `data/`, once that is in HDFS.
pub fn in_cluster(path: &str) -> String {
    format!("'${{hivevar:skep_dir}}/{}", &literal(path)[1..])
}

pub fn location_clause(before: &str, directory: &Uri) -> String {
    format!("{before}LOCATION {}", in_cluster(&exported_path(directory)))
}
