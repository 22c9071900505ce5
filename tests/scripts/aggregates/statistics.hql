create table measures(g int, i int, d double, m decimal(5,2), s string) row format delimited fields terminated by ',';
load data local inpath '/root/data/measures.txt' into table measures;
select g, var_pop(d), var_samp(d), stddev(i), stddev_samp(i) from measures group by g;
--> 1	32.595555555555556	48.89333333333333	2.943920288775949	3.605551275463989
--> 2	0.0	NULL	0.0	NULL
--> 3	NULL	NULL	NULL	NULL
--> 4	1.0	2.0	0.0	0.0
select g, round(covar_pop(i, d), 9), round(covar_samp(i, d), 9), round(corr(i, d), 9), round(regr_slope(i, d), 9), round(regr_intercept(i, d), 9), round(regr_r2(i, d), 9), round(regr_sxx(i, d), 9), regr_avgx(i, m), regr_avgy(i, d), regr_count(i, d) from measures group by g;
--> 1	15.933333333	23.9	0.94798486	0.488819198	1.832901554	0.898675295	97.786666667	1.253333	4.0	3
--> 2	0.0	NULL	NULL	NULL	NULL	NULL	0.0	1.000000	5.0	1
--> 3	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL	0
--> 4	0.0	0.0	NULL	0.0	2.0	1.0	2.0	1.000000	2.0	2
select g, percentile(i, 0.3), percentile(i, array(0, 0.5, 1)), percentile_approx(d, 0.5), percentile_approx(i, array(0.1, 0.9)), histogram_numeric(i, 2) from measures group by g;
--> 1	2.1999999999999997	[1.0,3.0,8.0]	0.4	[1.0,6.500000000000001]	[{"x":2.0,"y":2.0},{"x":8.0,"y":1.0}]
--> 2	5.0	[5.0,5.0,5.0]	2.5	[5.0,5.0]	[{"x":5.0,"y":1.0}]
--> 3	NULL	NULL	NULL	NULL	NULL
--> 4	2.0	[2.0,2.0,2.0]	1.0	[2.0,2.0]	[{"x":2.0,"y":2.0}]
select percentile_approx(i, 0.5, 3), histogram_numeric(i, 3), ngrams(array(array(s, 'z'), array('q', 'z')), 2, 2), context_ngrams(array(s, 'z'), array(null, 'z'), 3) from measures where s is not null;
--> 1.6666666666666665	[{"x":1.6666666666666665,"y":3.0},{"x":4.0,"y":2.0},{"x":8.0,"y":1.0}]	[{"ngram":["q","z"],"estfrequency":6.0},{"ngram":["b","z"],"estfrequency":2.0}]	[{"ngram":["b"],"estfrequency":2.0},{"ngram":["x"],"estfrequency":2.0},{"ngram":["7"],"estfrequency":1.0}]
select compute_stats(i, 'hll').max, compute_stats(s, 'hll').avglength, compute_stats(s, 'hll').numdistinctvalues, compute_stats(i > 2, 'hll') from measures;
--> 8	0.75	4	{"columntype":"Boolean","counttrues":3,"countfalses":3,"countnulls":2}
select percentile(d, 0.5) from measures;
--! FAILED: NoMatchingMethodException No matching method for class org.apache.hadoop.hive.ql.udf.UDAFPercentile with (double, decimal(1,1)). Possible choices: _FUNC_(bigint, array<double>)  _FUNC_(bigint, double)
select percentile(i, 50) from measures;
--! FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask{{*}}
select corr(s, i) from measures;
--! FAILED: UDFArgumentTypeException Only numeric type arguments are accepted but string is passed.
