print(*reversed(input().split()), sep="\n")
