# Quoting and expansion. Bash prints the same.
name='green tea'; empty=
echo "$name" '$name' \$name ${name}s "${#name}" "a\"b" $'x\ty'
printf '[%s]' $name "$name" $empty "$empty" ""; echo
echo ${empty:-default} ${missing-unset} ${empty-unset}. ${name:+set} ${fresh:=made} $fresh
day=2024-06-01; file=/data/log.tar.gz
echo ${day:0:4} ${day:5} ${day: -2} ${day//-/} ${day/-/_} ${file##*/} ${file#*/} ${file%.*} ${file%%.*} ${name^^}
echo ${day//[0-4]/x}
echo {a,b}{1..3} {08..11} {3..1} x{}y "{a,b}"
echo $((1 + 2 * 3)) $((7 / 2)) $((-7 % 3)) $((2 ** 10)) $((1 < 2 && 2 > 3)) $((10#08 + 010)) $[1+1] $((1 ? 2 : 1 / 0))
n=1; ((n++)); ((n += 5)); n+=0; echo $n `expr $n + 1` $(expr 6 \* 7)
echo "$(echo "inner $(echo deep)")" `echo back`
x=$(false); echo $?

# Control flow
for word in one "two words"; do echo "<$word>"; done
for ((i = 0; i < 5; i++)); do [ $i -eq 1 ] && continue; [ $i = 3 ] && break; echo $i; done
for a in 1 2; do for b in 1 2; do echo $a$b; continue 2; done; done
while [ $n -gt 68 ]; do n=$((n - 1)); echo $n; done
until true; do echo never; done
if [ -z "$name" ]; then echo empty; elif [ -n "$name" -a 1 -lt 2 ]; then echo full; else echo other; fi
if [[ $name == green* && ! $day =~ ^[0-9]{8}$ ]]; then echo matched; fi
[[ $name == "green*" ]] || echo quoted
case $file in *.txt | *.csv) echo text ;; *.gz) echo packed ;; *) echo other ;; esac
false && echo no || echo yes
! true; echo $?
greet() { local name=$1; shift; echo "$name: $# $*"; for rest in "$@"; do echo "-$rest"; done; return 3; }
greet hello 'a b' c; echo $? $name
(name=sub; exit 4); echo $? $name
false | true; echo $?
(set -eo pipefail; false || true; if false; then :; fi; false | true; echo unreachable); echo $?

# Files, redirections and scripts
mkdir -p work/a work/b && cd work
cat > teas.csv <<EOF
3,$name,7.5
1,龙井,12
2,普洱,\\N
10,龙井,9
EOF
cat <<-'EOF' >> notes.txt
	$name stays
	EOF
cat notes.txt; touch .hidden a/x.txt b/y.txt
echo *.txt */*.txt no*match "*" */ ../work/t*
while IFS=, read id tea price; do echo "$tea=$id"; done < teas.csv
echo 'echo "$0 $1 $# [$shared] [$name]"; exit 5' > job.sh
export shared=yes; sh job.sh first second; echo $?
chmod +x job.sh; shared=once ./job.sh
{ echo out; echo err >&2; } > both.txt 2>&1; cat both.txt
cat missing 2> /dev/null; echo $?
cp -r a c; mv c/x.txt c/z.txt; rm -r b; rmdir a 2> /dev/null; ls; ls -R c
basename /a/b.txt .txt; dirname /a/b.txt; dirname b; seq -w 8 10; tr a-z A-Z <<< "$name"

# Text utilities
sort teas.csv | head -2; sort -t, -k1,1nr teas.csv | tail -n 1; tail -n +4 teas.csv; head -c 3 teas.csv; echo
cut -d, -f2 teas.csv | sort | uniq -c | sort -k1nr -k2
cut -d, -f1,3- teas.csv | tee cut.txt | wc -l; wc cut.txt notes.txt; cut -c1-2 notes.txt
grep -n 龙井 teas.csv; grep -vc 龙井 teas.csv; grep -oE '[[:digit:]]+\.[0-9]' teas.csv; grep -iw GREEN *.csv *.txt
grep -A1 '^1,' teas.csv; grep -q absent teas.csv; echo $?
sed -n '2,3p' teas.csv; sed '1d;$d;s/,/\t/g' teas.csv; sed -E 's/^([0-9]+),([^,]*)/\2:\1&/;/普洱/!d' teas.csv
echo 'a+b (c)' | sed 's/a+b (\(c\))/\1/'; echo abc | sed 's/b*/-/g'; echo aaa | sed 's/a/b/2'
sed -i 's#龙井#longjing#' teas.csv; grep -c longjing teas.csv
echo -e 'a\001b\tc' | cat -A; echo 'a  b' | tr -s ' ' '\n'; printf '%-5s|%5s|%03d|%.2f\n' a b 7 1.005 c d 8 2

# Dates
date -u -d '2024-03-01 -1 day' +%F; date -u -d '20240131 +1 month' +%Y%m%d; date -u -d '2024-06-01 2 weeks ago' '+%a %j'
date -u -d '2024-06-01 10:30:00' +%s; date -u -d @86400; TZ=Asia/Shanghai date -d @0 '+%H %z'
