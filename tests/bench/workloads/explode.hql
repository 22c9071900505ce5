select word, count(*) uses from lineitem lateral view explode(split(l_comment, ' ')) words as word group by word order by uses desc, word limit 20
