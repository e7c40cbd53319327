#include <stdio.h>
#include <stdlib.h>
#include <string.h> // @if strings
// @section word or line

// Reads a new string, up to the end of the line or to `end`, which stays unread.
static char *read_until(int end) {
    size_t length = 0, capacity = 16;
    char *text = malloc(capacity);
    int next;
    while ((next = getchar()) != EOF && next != '\n' && next != end) {
        if (length + 1 == capacity) text = realloc(text, capacity *= 2);
        text[length++] = (char)next;
    }
    ungetc(next, stdin);
    text[length] = '\0';
    return text;
}
// @section word or rest_of_words

static char *read_word(void) {
    if (scanf(" ") == EOF) exit(1);
    return read_until(' ');
}
// @section line

// The rest of the current line.
static char *read_line(void) {
    char *line = read_until('\n');
    getchar();
    return line;
}
// @section rest

static int at_line_end(void) {
    int next = ungetc(getchar(), stdin);
    return next == '\n' || next == EOF;
}
// @section skip_space

static void skip_space(void) {
    int next = getchar();
    if (next != ' ') ungetc(next, stdin);
}
// @section at_end

static int at_end(void) {
    if (scanf(" ") == EOF) return 1; // @if not line
    return ungetc(getchar(), stdin) == EOF;
}
// @section skip_line

// Steps over the next line if it is `wanted`. This needs a C library that can put back several characters.
static int skip_line(const char *wanted) {
    size_t length = 0;
    int next;
    while ((next = getchar()) == (unsigned char)wanted[length] && next) length++;
    if (!wanted[length] && (next == '\n' || next == EOF)) return 1;
    ungetc(next, stdin);
    while (length) ungetc((unsigned char)wanted[--length], stdin);
    return 0;
}
// @always

int main(void) {
    // @insert output
    // @insert body
    return 0;
}
