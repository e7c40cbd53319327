#include <bits/stdc++.h>
#ifdef LOCAL
#include "debug.h"
#else
#define dbg(x)
#endif

int main() {
    long long n, total;
    std::cin >> n;
    for (long long x; std::cin >> x;) total += x;
    std::cout << total + 1 << '\n';
}
