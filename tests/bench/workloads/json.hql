select get_json_object(line, '$.ship.mode') shipped_by, max(get_json_object(line, '$.tags[1]')), count(*)
from (select concat('{"id":', l_orderkey, ',"ship":{"mode":"', l_shipmode, '"},"tags":["', l_returnflag, '","', l_comment, '"]}') line from lineitem) documents
group by get_json_object(line, '$.ship.mode') order by shipped_by
