print(*reversed(input().split()), end=" \n\n")
