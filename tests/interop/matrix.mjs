// Every format with every codec: what to say in CREATE TABLE, what to SET, and which columns it cannot hold.
const OUTPUT = 'mapreduce.output.fileoutputformat.compress';
const HADOOP_CODECS = { zlib: 'Default', gzip: 'Gzip', bzip2: 'BZip2', snappy: 'Snappy', lz4: 'Lz4' };

/** Every cell sets all of these, so none is left over from another. */
function settings(codec, { unit = 'RECORD', avro = 'deflate' } = {}) {
  return {
    'hive.exec.compress.output': Boolean(codec),
    [`${OUTPUT}.codec`]: `org.apache.hadoop.io.compress.${HADOOP_CODECS[codec ?? 'zlib']}Codec`,
    [`${OUTPUT}.type`]: unit,
    'avro.output.codec': avro,
  };
}

function withHadoopCodecs(name, clause, options) {
  return Object.keys(HADOOP_CODECS).map((codec) => ({ name: `${name} ${codec}`, clause, settings: settings(codec, options) }));
}

const plain = (name, clause, without) => ({ name, clause, without, settings: settings() });
const serde = (name) => `row format serde 'org.apache.hadoop.hive.serde2.${name}'`;

/** What Hive itself cannot do, and so is not checked. */
export const HIVE_CANNOT = {
  // Without Hadoop's native library.
  write: ['sequencefile records gzip', 'sequencefile blocks gzip'],
  // It finds no rows even in its own file.
  read: ['rcfile bzip2'],
};

export const MATRIX = [
  plain('text', 'stored as textfile'),
  ...withHadoopCodecs('text', 'stored as textfile'),
  plain('sequencefile', 'stored as sequencefile'),
  plain('sequencefile binary', `${serde('lazybinary.LazyBinarySerDe')} stored as sequencefile`),
  ...withHadoopCodecs('sequencefile records', 'stored as sequencefile'),
  ...withHadoopCodecs('sequencefile blocks', 'stored as sequencefile', { unit: 'BLOCK' }),
  plain('rcfile', 'stored as rcfile'),
  plain('rcfile text', `${serde('columnar.ColumnarSerDe')} stored as rcfile`),
  ...withHadoopCodecs('rcfile', 'stored as rcfile'),
  plain('avro', 'stored as avro'),
  ...['deflate', 'snappy', 'bzip2'].map((avro) => ({ name: `avro ${avro}`, clause: 'stored as avro', settings: settings('zlib', { avro }) })),
  ...['NONE', 'ZLIB', 'SNAPPY', 'LZ4'].map((codec) => plain(`orc ${codec}`, `stored as orc tblproperties ('orc.compress'='${codec}')`)),
  ...['UNCOMPRESSED', 'SNAPPY', 'GZIP'].map((codec) => {
    return plain(`parquet ${codec}`, `stored as parquet tblproperties ('parquet.compression'='${codec}')`, ['u']);
  }),
];
