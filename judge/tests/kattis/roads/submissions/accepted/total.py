roads = int(input()) - 1
print(sum(int(input().split()[2]) for _ in range(roads)))
