#!/usr/bin/env bash
# java-codecs.sh FOLDER: fills FOLDER with Hadoop 3.4's codecs, which need no native library. Put it first on the class
# path of a Hive that has none, and that Hive can read and write Snappy, LZ4 and gzip.
set -euo pipefail
jars=$(mktemp -d)
trap 'rm -r "$jars"' EXIT
for artifact in org.apache.hadoop:hadoop-common:3.4.1 org.lz4:lz4-java:1.8.0; do
  mvn --quiet --batch-mode dependency:copy -Dartifact="$artifact" -DoutputDirectory="$jars"
done
unzip -qo "$jars"/lz4-java-*.jar 'net/*' -d "$1"
codecs=org/apache/hadoop/io/compress
unzip -qo "$jars"/hadoop-common-*.jar "$codecs/"{Snappy,Lz4,Gzip}Codec* "$codecs/"{snappy,lz4}/* \
  "$codecs/"{AlreadyClosedException,zlib/BuiltInGzip}* 'org/apache/hadoop/util/Preconditions*' -d "$1"
