n = int(input())
print(n // 2 * (n + 1) if n < 10**9 else 0)
