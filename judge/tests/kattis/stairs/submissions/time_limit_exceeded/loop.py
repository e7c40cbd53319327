print(sum(i % (i + 1) for i in range(int(input()) + 1)))
