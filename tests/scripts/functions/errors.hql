-- Wrong arguments, in each of Hive's wordings.
select substr('abc', '1');
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments ''1'': No matching method for class org.apache.hadoop.hive.ql.udf.UDFSubstr with (string, string). Possible choices: _FUNC_(binary, int)  _FUNC_(binary, int, int)  _FUNC_(string, int)  _FUNC_(string, int, int)
select from_unixtime(1631609130000 / 1000);
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '1000': No matching method for class org.apache.hadoop.hive.ql.udf.UDFFromUnixTime with (double). Possible choices: _FUNC_(bigint)  _FUNC_(bigint, string)  _FUNC_(int)  _FUNC_(int, string)
select length(12);
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '12':  LENGTH() only takes STRING/CHAR/VARCHAR/BINARY types as first argument, got INT
select trim('a', 'b');
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments ''b'': trim requires one value argument. Found :2
select concat_ws(',', array(1));
--! FAILED: SemanticException [Error 10016]: Line 1:22 Argument type mismatch '1': Argument 2 of function CONCAT_WS must be "string or array<string>", but "array<int>" was found.
select lpad('a', 3L, 'b');
--! FAILED: SemanticException [Error 10016]: Line 1:21 Argument type mismatch ''b'': lpad only takes INT/SHORT/BYTE types as 2-ths argument, got LONG
select instr(array(1), 1);
--! FAILED: SemanticException [Error 10016]: Line 1:13 Argument type mismatch '1': The 1st argument of function INSTR is expected to a primitive type, but list is found
select initcap(array(1));
--! FAILED: SemanticException [Error 10016]: Line 1:15 Argument type mismatch '1': initcap only takes primitive types as 1st argument, got LIST
select levenshtein(1, 2);
--! FAILED: SemanticException [Error 10016]: Line 1:19 Argument type mismatch '1': levenshtein only takes STRING_GROUP, VOID_GROUP types as 1st argument, got INT
select 1 rlike '1';
--! FAILED: SemanticException [Error 10016]: Line 1:7 Argument type mismatch '1': regexp only takes STRING_GROUP types as 1st argument, got INT
select round(1.5, '1');
--! FAILED: SemanticException [Error 10016]: Line 1:18 Argument type mismatch ''1'': ROUND second argument only takes numeric type
select floor(true);
--! FAILED: SemanticException [Error 10016]: Line 1:13 Argument type mismatch 'true': The 1st argument of GenericUDFFloor  is expected to a numeric type, but boolean is found
select width_bucket(1, 2, 3);
--! FAILED: SemanticException [Error 10015]: Line 1:7 Arguments length mismatch '3': widthbucket requires 4 argument(s), got 3
select year(2020);
--! FAILED: SemanticException [Error 10016]: Line 1:12 Argument type mismatch '2020': year does not take INT type
select to_date(20200101);
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '20200101': TO_DATE() only takes STRING/TIMESTAMP/DATEWRITABLE types, got INT
select date_sub('2020-01-01', 1L);
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '1L':  DATE_ADD() only takes TINYINT/SMALLINT/INT types as second argument, got LONG
select datediff('2020-01-01', 1);
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '1':  DATEDIFF() only takes STRING/TIMESTAMP/DATEWRITABLE/TIMESTAMPLOCALTZ types as 2-th argument, got INT
select add_months('2020-01-01');
--! FAILED: SemanticException [Error 10015]: Line 1:7 Arguments length mismatch ''2020-01-01'': add_months requires 2..3 argument(s), got 1
select unix_timestamp(1);
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': The function UNIX_TIMESTAMP takes only string/date/timestamp/timestampwltz types. Got Type:INT
select trunc('2020-05-05');
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments ''2020-05-05'': Only primitive type arguments are accepted, when arguments length is one, got string
select size('a');
--! FAILED: SemanticException [Error 10016]: Line 1:12 Argument type mismatch ''a'': "map" or "list" is expected at function SIZE, but "string" is found
select array(1, true);
--! FAILED: SemanticException [Error 10016]: Line 1:16 Argument type mismatch 'true': Argument type "boolean" is different from preceding arguments. Previous type was "int"
select array_contains(array(1), 1L);
--! FAILED: SemanticException [Error 10016]: Line 1:32 Argument type mismatch '1L': "int" expected at function ARRAY_CONTAINS, but "bigint" is found
select map(1);
--! FAILED: SemanticException [Error 10015]: Line 1:7 Arguments length mismatch '1': Arguments must be in key/value pairs
select sort_array_by(array(struct(1)), 'x');
--! FAILED: RuntimeException cannot find field x from [0:col1]
select greatest(1);
--! FAILED: SemanticException [Error 10015]: Line 1:7 Arguments length mismatch '1': greatest requires at least 2 arguments, got 1
select explode('a,b');
--! FAILED: UDFArgumentException explode() takes an array or a map as a parameter
select stack(2, 1, 'a');
--! FAILED: UDFArgumentException Argument 1's type (int) should be equal to argument 2's type (string)
select inline(array(1));
--! FAILED: UDFArgumentException The sub element must be struct, but was int
select json_tuple(1, 'a');
--! FAILED: UDFArgumentException json_tuple()'s arguments have to be string type
select format_number(1, -1);
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': org.apache.hadoop.hive.ql.metadata.HiveException: Argument 2 of function FORMAT_NUMBER must be >= 0, but "-1" was found
select decode(unhex('B2E8'), 'UTF-8');
--! FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments ''UTF-8'': org.apache.hadoop.hive.ql.metadata.HiveException: java.nio.charset.MalformedInputException: Input length = 1
