#include <iostream>
#include <iterator>
#include <string>

int main() {
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    for (int n = 4; n <= 1000; n++)
        if (text == std::to_string(n) + "\n") return 0;
    return 1;
}
