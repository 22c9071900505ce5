// Makes workspace files that Skep would never write.
import { constants, crc32, deflateRawSync } from 'node:zlib';

const CHUNK = Buffer.alloc(16 << 20, ' ');

export function entry(name, text) {
  const bytes = Buffer.from(text);
  return { name, packed: deflateRawSync(bytes), size: bytes.length, checksum: crc32(bytes) };
}

/** An entry of so many mebibytes of spaces, which says that it holds `size` bytes. Its checksum is wrong. */
export function bomb(name, mebibytes, size = mebibytes * 2 ** 20) {
  const piece = deflateRawSync(CHUNK, { finishFlush: constants.Z_FULL_FLUSH });
  return { name, packed: Buffer.concat([...Array(mebibytes / 16).fill(piece), deflateRawSync('')]), size, checksum: 1 };
}

/** The manifest of a workspace with these files, and these records of the metastore. */
export function manifest(uris, metastore = {}) {
  const attributes = { owner: 'root', group: 'root', permission: 0o644, replication: 1, modified: 0 };
  const files = uris.map((uri) => ({ uri, attributes, is_directory: false }));
  return entry('skep-workspace.json', JSON.stringify({ format: 1, metastore, files }));
}

const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);

export function zip(...entries) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const { name, packed, size, checksum } of entries) {
    const path = Buffer.from(name);
    const header = Buffer.concat([shorts(20, 0, 8, 0, 33), longs(checksum, packed.length, size), shorts(path.length, 0)]);
    directory.push(Buffer.concat([longs(0x02014b50), shorts(20), header, shorts(0, 0, 0), longs(0, offset), path]));
    bodies.push(Buffer.concat([longs(0x04034b50), header, path, packed]));
    offset += bodies.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const end = [longs(0x06054b50), shorts(0, 0, entries.length, entries.length), longs(listing.length, offset), shorts(0)];
  return Buffer.concat([...bodies, listing, ...end]);
}
