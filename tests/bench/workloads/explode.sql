select word, count(*) uses from (select unnest(string_split(l_comment, ' ')) word from lineitem) group by word order by uses desc, word limit 20
