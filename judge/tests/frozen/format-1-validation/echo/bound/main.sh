read n
[ "$n" -le "$1" ] && exit 42
echo "$(cat word.txt) $1"
exit 43
