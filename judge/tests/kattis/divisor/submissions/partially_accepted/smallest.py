n = int(input())
print(min(d for d in range(2, n) if n % d == 0))
