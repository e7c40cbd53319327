roads = int(input()) - 1
print(max(int(input().split()[2]) for _ in range(roads)))
