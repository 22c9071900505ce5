"""Checks that pyarrow reads ORC or Parquet files alike, and has it write them in other ways: rewrite.py FOLDER FILE..."""
import pathlib
import sys

from pyarrow import orc, parquet

ORC_COPIES = {
    "default": {},
    "0.11": {"file_version": "0.11", "compression": "zlib"},
    "zstd": {"compression": "zstd", "dictionary_key_size_threshold": 1.0, "stripe_size": 50_000, "batch_size": 500},
}
DELTAS = {"i": "DELTA_BINARY_PACKED", "l": "DELTA_BINARY_PACKED", "s": "DELTA_BYTE_ARRAY", "k": "DELTA_LENGTH_BYTE_ARRAY"}
SPLIT = dict.fromkeys(["f", "d", "h", "m"], "BYTE_STREAM_SPLIT")
PARQUET_COPIES = {
    "default": {},
    "spark": {"flavor": "spark", "store_decimal_as_integer": True},
    "small-pages": {"data_page_size": 200, "write_batch_size": 70, "dictionary_pagesize_limit": 500, "compression": "lz4"},
    "version-2": {"data_page_version": "2.0", "compression": "zstd", "row_group_size": 1100},
    "encodings": {"use_dictionary": False, "column_encoding": DELTAS | SPLIT, "compression": "gzip"},
}

folder, *files = map(pathlib.Path, sys.argv[1:])
folder.mkdir()
module, copies = (orc, ORC_COPIES) if files[0].read_bytes().startswith(b"ORC") else (parquet, PARQUET_COPIES)
first, *others = (module.read_table(file) for file in files)
for other in others:
    for name in first.column_names:
        # As text, in which NaN equals itself.
        ours, theirs = (table[name].combine_chunks().to_string(window=len(first), container_window=9) for table in (first, other))
        if ours != theirs:
            sys.exit(f"the files differ in the column {name}")
for name, options in copies.items():
    module.write_table(first, folder / name, **options)
