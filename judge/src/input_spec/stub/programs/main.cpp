#include <cstdio> // @if file or at_end
#include <iostream>
#include <sstream> // @if skip_line
#include <string>
#include <vector>

using namespace std;
// @section at_end

bool at_end() {
    cin >> ws; // @if not line
    return cin.peek() == EOF;
}
// @section skip_line

// Steps over the next line if it is `wanted`.
bool skip_line(const string &wanted) {
    auto start = cin.tellg();
    string line;
    getline(cin, line);
    if (line != wanted) cin.seekg(start);
    return line == wanted;
}
// @always

int main() {
    // @insert output
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
// @section skip_line
    stringstream input;  // Unlike a pipe, this can go back.
    input << cin.rdbuf();
    cin.rdbuf(input.rdbuf());
// @always

    // @insert body
}
