-- Dates from text. Some functions read it as CAST does, and others more strictly.
select year('2020-01-02T03:04:05'), to_date('2020-01-02T03:04:05'), date_add('2020-01-02T03:04:05', 1), datediff('2020-01-02T03:04:05', '2020-01-01'), to_date('2020-1-2 x'), month('2020-13-01'), hour('13:14:15'), dayofweek(1);
--> 2020	NULL	NULL	1	2020-01-02	1	NULL	NULL
select year(interval '1-2' year to month), month(interval '1-2' year to month), day(interval '3 4:5:6' day to second), minute(interval '-3 4:5:6' day to second), second(timestamp '1969-12-31 23:59:58.5');
--> 1	2	3	-5	58
select weekofyear('1984-1-1'), weekofyear('2020-12-31'), next_day('2020-01-06', 'monday'), next_day('2020-01-06', 'mond'), trunc('2020-05-05', 'Q'), trunc('2020-05-05', 'mm'), date_add('9999-12-31', 1);
--> 52	53	2020-01-13	NULL	2020-04-01	NULL	+10000-01-01
select add_months('2020-02-29', -12), add_months('2020-01-30', 1), add_months('2020-01-31 10:11:12', 1, 'yyyy-MM-dd HH:mm:ss'), months_between('2020-01-02', '2020-01-01', false), months_between('2002-02-28', '2002-03-01'), months_between('2020-02-29 10:00:00', '2020-01-31');
--> 2019-02-28	2020-02-29	2020-02-29 10:11:12	0.03225806451612903	-0.12903226	1.0
-- Before October 1582, most functions count in the Julian calendar.
select year(date '1000-01-02'), day(date '1000-01-02'), weekofyear(date '1000-06-12'), quarter(date '1000-01-02'), add_months(date '1000-01-02', 1), months_between(date '1000-01-02', date '1000-03-12'), date_format('1500-01-05', 'yyyy-MM-dd');
--> 999	28	23	1	1000-01-28	-2.29032258	1499-12-27
-- Patterns.
select from_unixtime(1631609130, 'z Z X w W F D u E EEEE k K h S YY yyy LLL MMMMM a'), from_unixtime(1631609130123), from_unixtime(-1), from_unixtime(-99999999999, 'G yyyy-MM-dd');
--> UTC +0000 Z 38 3 2 257 2 Tue Tuesday 8 8 8 0 21 2021 Sep September AM	53673-08-19 22:22:03	1969-12-31 23:59:59	BC 1200-02-26
select date_format('2019-12-31', 'YYYY-ww'), date_format('2021-01-05 01:02:03.456789', 'S SSSSSS'), date_format('2021-01-05', "'a''b' ''"), date_format('2021-01-05', 'qq'), date_format('2021-01', 'dd');
--> 2020-01	456 000456	a'b '	NULL	NULL
select unix_timestamp('2021-13-45 25:61:61'), unix_timestamp('2021-1-5 1:2:3xyz'), unix_timestamp('2021-01-05'), unix_timestamp('2021-01-05', 'yyyyMMdd'), unix_timestamp('21-01-05', 'yyyy-MM-dd'), unix_timestamp('21-01-05', 'yy-MM-dd'), unix_timestamp('', '');
--> 1644890521	1609808523	NULL	1606780800	-61504272000	1609804800	NULL
select unix_timestamp('05/sEptember/2021:10:11:12 +0800', 'dd/MMM/yyyy:HH:mm:ss Z'), unix_timestamp('Tue Jan 05 10:00:00 CST 2021', 'EEE MMM dd HH:mm:ss z yyyy'), unix_timestamp('2021 GMT+8:00', 'yyyy z'), unix_timestamp('2021 +08:00', 'yyyy XXX'), unix_timestamp('2021 +08:00', 'yyyy Z');
--> 1630807872	1609862400	1609430400	1609430400	NULL
select unix_timestamp('2021-06-15', 'YYYY-MM-dd'), unix_timestamp('2021 10 Wed', 'YYYY ww EEE'), unix_timestamp('2021 100', 'yyyy DDD'), unix_timestamp('2021-03 Wed', 'yyyy-MM EEE'), unix_timestamp('12:30 AM', 'hh:mm a'), unix_timestamp('1:30 pm', 'h:mm a'), unix_timestamp(timestamp '1969-12-31 23:59:59.5');
--> 1609027200	1614729600	1618012800	1614729600	1800	48600	-1
select unix_timestamp('1', 'qq');
--! FAILED: IllegalArgumentException Illegal pattern character 'q'
-- Zones. An unknown name means UTC.
select from_utc_timestamp(1000, 'CTT'), from_utc_timestamp(1.5D, 'GMT+0830'), from_utc_timestamp('2020-01-01', 'UTC+8'), from_utc_timestamp(date '2020-01-01', 'CST'), from_utc_timestamp('2020-01-01', 'PRC'), from_utc_timestamp('2020-01-01', 'GMT-8:30'), from_utc_timestamp('2020-01-01', 'Etc/GMT-8');
--> 1970-01-01 08:00:01	1970-01-01 08:30:01.5	2020-01-01 00:00:00	2019-12-31 18:00:00	2020-01-01 08:00:00	2019-12-31 15:30:00	2020-01-01 08:00:00
select to_utc_timestamp('2021-03-14 02:30:00', 'America/Los_Angeles'), to_utc_timestamp('2021-11-07 01:30:00', 'PST');
--> 2021-03-14 10:30:00	2021-11-07 08:30:00
set hive.local.time.zone=Asia/Shanghai;
select from_unixtime(0), unix_timestamp('1970-01-01 00:00:00'), unix_timestamp(cast('1970-01-01 08:00:01' as timestamp with local time zone)), floor(cast('2020-01-02 03:04:05' as timestamp with local time zone) to day);
--> 1970-01-01 00:00:00	0	1	2020-01-01 08:00:00.0 Asia/Shanghai
