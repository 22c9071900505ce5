#!/bin/sh
# Rebuilds a Skep workspace on a Hive cluster. Run it where `hadoop` and `beeline` work, with Beeline's options:
# 在 Hive 集群上重建 Skep 工作区。请在能使用 hadoop 和 beeline 的机器上运行，参数与 Beeline 相同：
#
#   sh load.sh -u jdbc:hive2://localhost:10000 -n USER
#
# The files go to a new HDFS directory, /user/USER/skep unless HDFS_DIR names another. Nothing is replaced or dropped.
# 数据文件会上传到新建的 HDFS 目录，默认为 /user/USER/skep，可用 HDFS_DIR 指定。不会覆盖或删除已有的任何内容。
set -eu

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

here=$(dirname "$0")
directory=${HDFS_DIR:-/user/${HADOOP_USER_NAME:-$(id -un)}/skep}
case $directory in
  [!/]* | */ | *[!A-Za-z0-9_./-]*) fail "HDFS_DIR must be an absolute path of letters, digits, '_', '.' and '-'." "HDFS_DIR 必须是绝对路径，只能包含字母、数字、_、. 和 -。" ;;
esac
for program in hadoop beeline; do
  command -v $program >/dev/null || fail "$program is not on PATH." "PATH 中没有 $program。"
done
# Java reads scripts and file names in the locale's encoding.
if [ "$(locale charmap 2>/dev/null)" != UTF-8 ]; then
  LC_ALL=$(locale -a | grep -i -E '^(C|en_US|zh_CN)\.utf-?8$' | head -n 1)
  [ -n "$LC_ALL" ] || fail "Set LC_ALL to a UTF-8 locale." "请把 LC_ALL 设为 UTF-8 区域。"
  export LC_ALL
fi

script=$(mktemp)
trap 'rm -f "$script"' EXIT
cat "$here/tables.hql" "$here/load.hql" "$here/views.hql" >"$script"

# Before anything is uploaded.
beeline "$@" --silent=true -e 'SET hivevar:skep_dir=none' || fail "Beeline could not connect." "Beeline 无法连接。"
if hadoop fs -test -e "$directory"; then
  fail "$directory already exists in HDFS. Set HDFS_DIR to a new directory." "HDFS 中已有 $directory，请用 HDFS_DIR 指定新目录。"
fi
hadoop fs -mkdir -p "$(dirname "$directory")"
(cd "$here" && mkdir -p data && hadoop fs -put data "$directory")

beeline "$@" --hivevar "skep_dir=$directory" -f "$script" || fail \
  "The load stopped at the error above. To try again, drop the tables that it made, and delete $directory." \
  "加载因上面的错误而中止。重试前，请删除它已创建的表和 $directory。"
hadoop fs -rm -r -f -skipTrash "$directory/staging" >/dev/null
printf '%s\n' "The workspace is loaded." "工作区已加载。"
