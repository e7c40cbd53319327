#include <iostream>
#include <vector>
#include "debug.h"
#include "dsu.h"

int main() {
    int n, m;
    std::cin >> n >> m;
    Dsu islands(n + 1);
    for (int a, b; std::cin >> a >> b;) n -= islands.merge(a, b);
    dbg(n);
    std::cout << n << '\n';
}
