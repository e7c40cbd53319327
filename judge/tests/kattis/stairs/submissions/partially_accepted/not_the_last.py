n = int(input())
print(n * (n + 1) // 2 if n < 10**9 else 0)
