read _ _ most < "$2"
read got
[ "$got" -le "$most" ] || exit 43
[ "$got" = 0 ] && echo 5 > "$3/score.txt"
exit 42
