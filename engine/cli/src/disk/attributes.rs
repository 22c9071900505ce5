//! A real file's metadata as the engine's attributes, and back.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use skep_hdfs::{Attributes, Node};

/// None for a device, a pipe or a socket.
pub fn node(metadata: &Metadata) -> Option<Node> {
    let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
    let (owner, group, permission) = ownership(metadata);
    let attributes = Attributes { owner, group, permission, replication: metadata.is_file().into(), modified };
    if metadata.is_dir() {
        return Some(Node::directory(attributes));
    }
    metadata.is_file().then(|| Node::host_file(attributes, metadata.len()))
}

pub fn set_modified(path: &Path, millis: i64) -> io::Result<()> {
    File::open(path)?.set_modified(UNIX_EPOCH + Duration::from_millis(millis.max(0).unsigned_abs()))
}

#[cfg(unix)]
fn ownership(metadata: &Metadata) -> (String, String, u16) {
    use std::os::unix::fs::MetadataExt;
    let (uid, gid) = (metadata.uid(), metadata.gid());
    let owner = uzers::get_user_by_uid(uid).map_or(uid.to_string(), |user| user.name().to_string_lossy().into());
    let group = uzers::get_group_by_gid(gid).map_or(gid.to_string(), |group| group.name().to_string_lossy().into());
    (owner, group, (metadata.mode() & 0o1777) as u16)
}

#[cfg(unix)]
pub fn set_permission(path: &Path, permission: u16) -> io::Result<()> {
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(permission.into()))
}

#[cfg(not(unix))]
fn ownership(metadata: &Metadata) -> (String, String, u16) {
    let all = if metadata.is_dir() { 0o755 } else { 0o644 };
    ("root".into(), "root".into(), if metadata.permissions().readonly() { all & 0o555 } else { all })
}

#[cfg(not(unix))]
pub fn set_permission(path: &Path, permission: u16) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    permissions.set_readonly(permission & 0o200 == 0);
    std::fs::set_permissions(path, permissions)
}
