//! The records together, and how they are found.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use skep_store::{Journal, Records};

use crate::{
    ADMIN_ROLE, Database, Grant, Membership, PUBLIC_ROLE, Parameters, Partition, PartitionSpec, Principal, Role,
    Securable, Table, partition_name,
};

pub const DEFAULT_DATABASE: &str = "default";

/// Look-ups ignore the case of names. Changes check nothing: the statements that make them do.
#[derive(Clone, Debug)]
pub struct Metastore {
    databases: Records<Database>,
    /// By `database.table`.
    tables: Records<Table>,
    temporary_tables: Records<Table>,
    /// By the table's id, a slash and the partition's name.
    partitions: Records<Partition>,
    roles: Records<Role>,
    grants: Records<Vec<Grant>>,
    /// The last id given to each kind of record.
    last_ids: Records<u64>,
}

impl Default for Metastore {
    fn default() -> Self {
        Self {
            databases: Records::new("database"),
            tables: Records::new("table"),
            temporary_tables: Records::new("temporary"),
            partitions: Records::new("partition"),
            roles: Records::new("role"),
            grants: Records::new("grant"),
            last_ids: Records::new("id"),
        }
    }
}

fn table_key(database: &str, name: &str) -> String {
    format!("{database}.{name}").to_lowercase()
}

fn partition_key(table: &Table, values: &[String]) -> String {
    format!("{}/{}", table.id, partition_name(&table.partition_columns, values))
}

impl Metastore {
    /// Adds what every metastore has, if it is missing: the default database, and `root` in the admin role.
    pub fn initialize(&mut self, warehouse: &str, now: i64) {
        if self.database(DEFAULT_DATABASE).is_some() {
            return;
        }
        self.put_database(Database {
            id: 0,
            name: DEFAULT_DATABASE.into(),
            comment: Some("Default Hive database".into()),
            location: warehouse.into(),
            owner: Principal::Role(PUBLIC_ROLE.into()),
            parameters: Parameters::new(),
        });
        let (member, grantor) = (Principal::User("root".into()), Principal::Role(ADMIN_ROLE.into()));
        let root = Membership { member, admin_option: true, grantor, granted: now };
        self.put_role(Role { name: ADMIN_ROLE.into(), members: vec![root] });
        self.put_role(Role { name: PUBLIC_ROLE.into(), members: Vec::new() });
    }

    /// The records to load, commit and roll back.
    pub fn journals(&mut self) -> [&mut dyn Journal; 6] {
        let Self { databases, tables, partitions, roles, grants, last_ids, temporary_tables: _ } = self;
        [databases, tables, partitions, roles, grants, last_ids]
    }

    /// The temporary tables, which are settled and rolled back with the rest but never stored.
    pub fn session_journal(&mut self) -> &mut dyn Journal {
        &mut self.temporary_tables
    }

    /// For saving a session's temporary tables.
    pub fn temporary_records(&self) -> &Records<Table> {
        &self.temporary_tables
    }

    /// Puts another session's temporary tables in place, or none, and returns those that were there.
    pub fn replace_temporary_tables(&mut self, tables: Option<Records<Table>>) -> Records<Table> {
        std::mem::replace(&mut self.temporary_tables, tables.unwrap_or_else(|| Self::default().temporary_tables))
    }

    /// The stored keys of the records whose database or table is missing. There should be none.
    pub fn stray_records(&self) -> Vec<String> {
        let tables = self.permanent_tables().map(|table| Securable::Table(table.id));
        let databases = self.databases().map(|database| Securable::Database(database.id));
        let owners: HashSet<String> = tables.chain(databases).map(|owner| owner.key()).collect();
        let tables = self.tables.iter().filter(|(_, table)| self.database(&table.database).is_none());
        let has_table = |key: &str| key.split_once('/').is_some_and(|(id, _)| owners.contains(&format!("table/{id}")));
        let partitions = self.partitions.iter().filter(|(key, _)| !has_table(key));
        let grants = self.grants.iter().filter(|(key, _)| !owners.contains(*key));
        let stray = tables.map(|(key, _)| format!("table:{key}"));
        let stray = stray.chain(partitions.map(|(key, _)| format!("partition:{key}")));
        stray.chain(grants.map(|(key, _)| format!("grant:{key}"))).collect()
    }

    fn next_id(&mut self, kind: &str) -> u64 {
        let id = self.last_ids.get(kind).map_or(1, |last| **last + 1);
        self.last_ids.insert(kind, id);
        id
    }

    pub fn database(&self, name: &str) -> Option<&Rc<Database>> {
        self.databases.get(&name.to_lowercase())
    }

    /// In order of name.
    pub fn databases(&self) -> impl Iterator<Item = &Rc<Database>> {
        self.databases.iter().map(|(_, database)| database)
    }

    pub fn put_database(&mut self, mut database: Database) {
        if database.id == 0 {
            database.id = self.next_id("database");
        }
        self.databases.insert(database.name.clone(), database);
    }

    /// Removes the record and its grants, but not its tables.
    pub fn remove_database(&mut self, database: &Database) {
        self.databases.remove(&database.name);
        self.set_grants(Securable::Database(database.id), Vec::new());
    }

    /// The table that a statement means by this name: a temporary one if there is one.
    pub fn table(&self, database: &str, name: &str) -> Option<&Rc<Table>> {
        let key = table_key(database, name);
        self.temporary_tables.get(&key).or_else(|| self.tables.get(&key))
    }

    pub fn permanent_table(&self, database: &str, name: &str) -> Option<&Rc<Table>> {
        self.tables.get(&table_key(database, name))
    }

    /// The tables and views that [`Metastore::table`] finds in a database, in order of name.
    pub fn tables(&self, database: &str) -> Vec<&Rc<Table>> {
        let prefix = table_key(database, "");
        let both = self.tables.with_prefix(&prefix).chain(self.temporary_tables.with_prefix(&prefix));
        both.collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// Of every database.
    pub fn permanent_tables(&self) -> impl Iterator<Item = &Rc<Table>> {
        self.tables.iter().map(|(_, table)| table)
    }

    pub fn temporary_tables(&self) -> impl Iterator<Item = &Rc<Table>> {
        self.temporary_tables.iter().map(|(_, table)| table)
    }

    /// Adds or replaces a table, and returns it with its id. Its partitions keep the storage that they had.
    pub fn put_table(&mut self, mut table: Table) -> Rc<Table> {
        let key = table.full_name();
        if table.temporary {
            let table = Rc::new(table);
            self.temporary_tables.insert(key, table.clone());
            return table;
        }
        if table.id == 0 {
            table.id = self.next_id("table");
        } else if let Some(old) = self.tables.get(&key).filter(|old| old.storage != table.storage).cloned() {
            for partition in self.partitions(&old).cloned().collect::<Vec<_>>() {
                let mut kept = (*partition).clone();
                kept.set_storage(&table, partition.storage(&old).clone());
                self.put_partition(&table, kept);
            }
        }
        let table = Rc::new(table);
        self.tables.insert(key, table.clone());
        table
    }

    /// Replaces `old` by a table of another name, which keeps its partitions and grants.
    pub fn rename_table(&mut self, old: &Table, renamed: Table) -> Rc<Table> {
        if old.temporary { &mut self.temporary_tables } else { &mut self.tables }.remove(&old.full_name());
        self.put_table(renamed)
    }

    /// Removes the table with its partitions and grants.
    pub fn remove_table(&mut self, table: &Table) {
        if table.temporary {
            self.temporary_tables.remove(&table.full_name());
        } else {
            self.tables.remove(&table.full_name());
            self.partitions.remove_prefix(&partition_key(table, &[]));
            self.set_grants(Securable::Table(table.id), Vec::new());
        }
    }

    pub fn partition(&self, table: &Table, values: &[String]) -> Option<&Rc<Partition>> {
        self.partitions.get(&partition_key(table, values))
    }

    /// In the byte order of their names, in which Hive lists and reads them.
    pub fn partitions<'a>(&'a self, table: &Table) -> impl Iterator<Item = &'a Rc<Partition>> + use<'a> {
        self.partitions.with_prefix(&partition_key(table, &[])).map(|(_, partition)| partition)
    }

    /// Those with the values that `spec` gives, in order of name.
    pub fn matching_partitions(&self, table: &Table, spec: &PartitionSpec) -> Vec<Rc<Partition>> {
        let leading = table.partition_columns.iter().map_while(|column| spec.value(&column.name).map(str::to_owned));
        let nearby = self.partitions.with_prefix(&partition_key(table, &leading.collect::<Vec<_>>()));
        nearby.map(|(_, partition)| partition).filter(|partition| spec.matches(table, partition)).cloned().collect()
    }

    /// Adds or replaces a partition of a table that has been put.
    pub fn put_partition(&mut self, table: &Table, mut partition: Partition) {
        if partition.id == 0 {
            partition.id = self.next_id("partition");
        }
        self.partitions.insert(partition_key(table, &partition.values), partition);
    }

    pub fn remove_partition(&mut self, table: &Table, values: &[String]) {
        self.partitions.remove(&partition_key(table, values));
    }

    pub fn role(&self, name: &str) -> Option<&Rc<Role>> {
        self.roles.get(&name.to_lowercase())
    }

    /// In order of name.
    pub fn roles(&self) -> impl Iterator<Item = &Rc<Role>> {
        self.roles.iter().map(|(_, role)| role)
    }

    pub fn put_role(&mut self, role: Role) {
        self.roles.insert(role.name.clone(), role);
    }

    /// Removes the role, its place in other roles and what was granted to it.
    pub fn remove_role(&mut self, name: &str) {
        self.roles.remove(name);
        let gone = Principal::Role(name.into());
        for role in self.roles().cloned().collect::<Vec<_>>() {
            let members = role.members.iter().filter(|membership| membership.member != gone).cloned().collect();
            self.put_role(Role { name: role.name.clone(), members });
        }
        let affected = self.grants.iter().filter(|(_, grants)| grants.iter().any(|grant| grant.grantee == gone));
        for key in affected.map(|(key, _)| key.to_owned()).collect::<Vec<_>>() {
            if let Some(grants) = self.grants.get_mut(&key) {
                grants.retain(|grant| grant.grantee != gone);
            }
        }
    }

    pub fn grants(&self, on: Securable) -> &[Grant] {
        self.grants.get(&on.key()).map_or(&[], |grants| grants.as_slice())
    }

    pub fn set_grants(&mut self, on: Securable, grants: Vec<Grant>) {
        if grants.is_empty() {
            self.grants.remove(&on.key());
        } else {
            self.grants.insert(on.key(), grants);
        }
    }
}
