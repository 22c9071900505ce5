-- Hadoop's file system shell: what each command prints, and how it refuses.
dfs;
--! Usage: hadoop fs [generic options]
dfs -foo;
--! -foo: Unknown command
dfs ls /;
--! ls: Unknown command
dfs -ls -z /;
--! -ls: Illegal option -z
dfs -ls;
--! ls: `.': No such file or directory
dfs -ls /nope;
--! ls: `/nope': No such file or directory
dfs -ls /nope*;
--! ls: `/nope*': No such file or directory
dfs -mkdir;
--! -mkdir: Not enough arguments: expected 1 but got 0
dfs -mkdir /a/b;
--! mkdir: `/a/b': No such file or directory
dfs -mkdir rel;
--! mkdir: `rel': No such file or directory
dfs -mkdir -p /a/b /a/c;
dfs -mkdir /a;
--! mkdir: `/a': File exists
dfs -put /root/data/teas.txt /a;
dfs -put /root/data/teas.txt /a;
--! put: `/a/teas.txt': File exists
dfs -put /root/data/teas.txt /x/y;
--! put: `/x/y': No such file or directory: `hdfs://localhost:9000/x/y'
dfs -put /root/data/teas.txt /x/;
--! put: `/x/': No such file or directory: `hdfs://localhost:9000/x'
dfs -put /root/data/teas.txt;
--! put: `.': No such file or directory: `hdfs://localhost:9000/user/root'
dfs -put /root/nope /a;
--! put: `/root/nope': No such file or directory
dfs -put /root/data/teas.txt /root/data/teas.txt /a/teas.txt;
--! put: `/a/teas.txt': Is not a directory
dfs -put /root/data/teas.txt /root/data/teas.txt /q;
--! put: `/q': No such file or directory
dfs -mkdir -p /a/teas.txt;
--! mkdir: `/a/teas.txt': Is not a directory
dfs -mkdir -p /a/teas.txt/x;
--! mkdir: /a/teas.txt (is not a directory)
dfs -ls /a/teas.txt/x;
--! ls: `/a/teas.txt/x': No such file or directory
dfs -ls /a /a/teas.txt;
--> Found 3 items
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/b
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/c
--> -rw-r--r--   3 root supergroup         36 {{*}} /a/teas.txt
--> -rw-r--r--   3 root supergroup         36 {{*}} /a/teas.txt
dfs -ls -R /a/;
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/b
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/c
--> -rw-r--r--   3 root supergroup         36 {{*}} /a/teas.txt
dfs -ls -d -h /a/*;
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/b
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/c
--> -rw-r--r--   3 root supergroup         36 {{*}} /a/teas.txt
dfs -ls -C hdfs://localhost:9000/a;
--> hdfs://localhost:9000/a/b
--> hdfs://localhost:9000/a/c
--> hdfs://localhost:9000/a/teas.txt
dfs -ls hdfs:///a;
--> Found 3 items
--> drwxr-xr-x   - root supergroup          0 {{*}} hdfs:///a/b
--> drwxr-xr-x   - root supergroup          0 {{*}} hdfs:///a/c
--> -rw-r--r--   3 root supergroup         36 {{*}} hdfs:///a/teas.txt
dfs -ls /a/b/../;
--> Found 3 items
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/b
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/c
--> -rw-r--r--   3 root supergroup         36 {{*}} /a/teas.txt
dfs -lsr /a;
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/b
--> drwxr-xr-x   - root supergroup          0 {{*}} /a/c
--> -rw-r--r--   3 root supergroup         36 {{*}} /a/teas.txt
dfs -cat /a;
--! cat: `/a': Is a directory
dfs -du /a;
--> 0   0    /a/b
--> 0   0    /a/c
--> 36  108  /a/teas.txt
dfs -du -s -h -v /a;
--> SIZE  DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS  FULL_PATH_NAME
--> 36    108                                    /a
dfs -dus /a;
--> 36  108  /a
dfs -count /a /a/b;
-->            3            1                 36 /a
-->            1            0                  0 /a/b
dfs -count -q -h -v /a;
-->        QUOTA       REM_QUOTA     SPACE_QUOTA REM_SPACE_QUOTA    DIR_COUNT   FILE_COUNT       CONTENT_SIZE PATHNAME
-->         none             inf            none             inf            3            1                 36 /a
dfs -test -e /a;
dfs -test -e /b;
--! Command -test -e /b failed with exit code = 1
dfs -test /b;
--! -test: No test flag given
dfs -cp /a/teas.txt /a/teas.txt;
--! cp: `/a/teas.txt': File exists
dfs -cp -f /a/teas.txt /a/teas.txt;
dfs -cp /a /a/b;
--! cp: `/a' to `/a/b/a': is a subdirectory of itself
dfs -cp /a/teas.txt /a/b;
dfs -cp /a/b /a/c;
dfs -cp /a/b /a/c;
--! cp: `/a/c/b/teas.txt': File exists
dfs -mv /a/teas.txt /a/b;
--! mv: `/a/b/teas.txt': File exists
dfs -mv /a/teas.txt /a/b/teas.txt;
--! mv: `/a/b/teas.txt': File exists
dfs -mv /a/teas.txt /a/teas.txt;
--! mv: `/a/teas.txt': File exists
dfs -mv /a /a/b;
--! mv: `/a' to `/a/b/a': is a subdirectory of itself
dfs -mv /a/teas.txt /n/m;
--! mv: `/n/m': No such file or directory: `hdfs://localhost:9000/n/m'
dfs -mv /a/teas.txt file:///root/x;
--! mv: `/a/teas.txt': Does not match target filesystem
dfs -mv /a;
--! -mv: Not enough arguments: expected 2 but got 1
dfs -get /a/teas.txt /root/data;
--! get: `/root/data/teas.txt': File exists
dfs -get /a/teas.txt /root/no/x;
--! get: `/root/no/x': No such file or directory: `file:///root/no/x'
dfs -getmerge /a/b /root/no/m;
dfs -rm /a;
--! rm: `/a': Is a directory
dfs -rm /a/zz;
--! rm: `/a/zz': No such file or directory
dfs -rm -f /a/zz;
dfs -rmdir /a;
--! rmdir: `/a': Directory is not empty
dfs -rmdir /a/teas.txt;
--! rmdir: `/a/teas.txt': Is not a directory
dfs -touchz /a/teas.txt;
--! touchz: `/a/teas.txt': Not a zero-length file
dfs -touchz /n/x;
--! touchz: `/n/x': No such file or directory: `hdfs://localhost:9000/n/x'
dfs -touchz /a;
--! touchz: `/a': Is a directory
dfs -touchz /a/z;
dfs -chmod 999 /a;
--! -chmod: chmod : mode '999' does not match the expected pattern.
dfs -chmod -R g+w,o-r /a;
dfs -chown a:b /a/z;
dfs -chown a:b:c /a/z;
--! -chown: 'a:b:c' does not match expected pattern for [owner][:group].
dfs -chgrp c /a/b;
dfs -setrep 2 /a/b;
--> Replication 2 set: /a/b/teas.txt
dfs -setrep -w 1 /a/z;
--> Replication 1 set: /a/z
--> Waiting for /a/z ... done
dfs -setrep x /a/z;
--! setrep: Illegal replication, a positive integer expected
dfs -find /a -name t*;
--> /a/b/teas.txt
--> /a/c/b/teas.txt
--> /a/teas.txt
dfs -ls /a;
--> Found 4 items
--> drwxrwx--x   - root c                   0 {{*}} /a/b
--> drwxrwx--x   - root supergroup          0 {{*}} /a/c
--> -rw-rw----   3 root supergroup         36 {{*}} /a/teas.txt
--> -rw-rw----   1 a    b                   0 {{*}} /a/z
dfs -appendToFile /root/data/teas.txt /a/new;
dfs -appendToFile /root/nope /a/new;
--! appendToFile: /root/nope (No such file or directory)
dfs -truncate 50 /a/new;
--! -truncate: Cannot truncate to a larger file size. Current size: 36, truncate size: 50.
dfs -getfacl /a;
--> # file: /a
--> # owner: root
--> # group: supergroup
--> user::rwx
--> group::rwx
--> other::--x
-->
dfs -tail /a;
--! tail: `/a': Is a directory
dfs -head /a/new;
--> 1,龙井,12.5
--> 2,普洱,\N
--> 3,Assam,7
dfs -rmr /a/c;
--> Deleted /a/c
dfs -rm -r /a/*;
--> Deleted /a/b
--> Deleted /a/new
--> Deleted /a/teas.txt
--> Deleted /a/z
dfs -rm -r /;
--! rm: `/': Input/output error
dfs -expunge;
dfs -usage mkdir;
--> Usage: hadoop fs [generic options] -mkdir [-p] <path> ...
dfs -help foo;
--! -help: `foo': Unknown command
dfs -ls s3://a/b;
--! ls: No FileSystem for scheme "s3"
