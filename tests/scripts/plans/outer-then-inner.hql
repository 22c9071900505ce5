create table sale (id int, item int);
create table item (id int, kind int);
create table kind (id int, name string);
insert into sale values (1, 10), (2, 20), (3, 30), (4, null), (5, 10);
insert into item values (20, 2), (10, 1), (40, 1), (50, null);
insert into kind values (2, 'green'), (1, 'black'), (null, 'none');
select s.id, i.id, name from sale s left join item i on s.item = i.id join kind k on i.kind = k.id;
--> 1	10	black
--> 2	20	green
--> 5	10	black
select s.id, i.id, name from item i right join sale s on s.item = i.id join kind k on i.kind = k.id;
--> 1	10	black
--> 2	20	green
--> 5	10	black
-- unordered
select s.id, i.id, name from sale s full join item i on s.item = i.id join kind k on i.kind = k.id;
--> 1	10	black
--> 2	20	green
--> 5	10	black
--> NULL	40	black
-- unordered
select s.id, i.id, name from sale s left join item i on s.item = i.id join kind k on i.kind <=> k.id;
--> 1	10	black
--> 2	20	green
--> 3	NULL	none
--> 4	NULL	none
--> 5	10	black
-- unordered
select s.id, i.id, name from sale s left join item i on s.item = i.id left join kind k on i.kind = k.id;
--> 1	10	black
--> 2	20	green
--> 3	NULL	NULL
--> 4	NULL	NULL
--> 5	10	black
-- unordered
select s.id, i.id, name from sale s left join item i on s.item = i.id right join kind k on i.kind = k.id;
--> 1	10	black
--> 2	20	green
--> 5	10	black
--> NULL	NULL	none
-- unordered
select s.id, i.id from sale s left join item i on s.item = i.id left semi join kind k on i.kind = k.id;
--> 1	10
--> 2	20
--> 5	10
-- unordered
select s.id, i.id from sale s left join item i on s.item = i.id where not exists (select 1 from kind k where i.kind = k.id);
--> 3	NULL
--> 4	NULL
select count(*) from kind k left join (sale s full join item i on s.item = i.id) on k.id = i.kind;
--! FAILED: ParseException line 1:39 cannot recognize input near 'sale' 's' 'full' in subquery source
