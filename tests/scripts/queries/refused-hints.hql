-- MAPJOIN hints that Hive's older analyzer cannot honour.
set hive.ignore.mapjoin.hint=false;
set hive.cbo.enable=false;
create table a (k int, v int) clustered by (k) into 2 buckets;
create table b (k int, v int) clustered by (k) into 3 buckets;
select /*+ mapjoin(x, z) */ x.k from a x join a y on x.k = y.k join a z on x.k = z.k;
select /*+ mapjoin(x, z) */ x.k from a x join a y on x.k = y.k join a z on x.v = z.v;
--! FAILED: SemanticException [Error 10227]: Not all clauses are supported with mapjoin hint. Please remove mapjoin hint.
select s.k from (select /*+ mapjoin(x) */ x.k from a x join a y on x.k = y.k) s join a z on s.k = z.k;
--! FAILED: SemanticException [Error 10227]: Not all clauses are supported with mapjoin hint. Please remove mapjoin hint.
set hive.optimize.bucketmapjoin=true;
set hive.enforce.bucketmapjoin=true;
select /*+ mapjoin(b) */ a.k from a join b on a.k = b.k;
--! FAILED: SemanticException [Error 10136]: Bucketed mapjoin cannot be performed. This can be due to multiple reasons:  . Join columns dont match bucketed columns.  . Number of buckets are not a multiple of each other. If you really want to perform the operation, either remove the mapjoin hint from your query or set hive.enforce.bucketmapjoin to false.
select /*+ mapjoin(y) */ x.k from a x join a y on x.v = y.v;
--! FAILED: SemanticException [Error 10136]: Bucketed mapjoin cannot be performed. This can be due to multiple reasons:  . Join columns dont match bucketed columns.  . Number of buckets are not a multiple of each other. If you really want to perform the operation, either remove the mapjoin hint from your query or set hive.enforce.bucketmapjoin to false.
set hive.enforce.bucketmapjoin=false;
set hive.optimize.bucketmapjoin.sortedmerge=true;
select /*+ mapjoin(x) */ x.k from a x left join a y on x.k = y.k;
--! FAILED: SemanticException [Error 10246]: y table chosen for streaming is not valid
