package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv" // @if int or float
	"strings" // @if line
)

var reader = bufio.NewReader(os.Stdin)

func main() {
	// @insert output
	writer := bufio.NewWriter(os.Stdout)
	defer writer.Flush()

	// @insert body
}
// @section int or float or word

func readWord() string {
	var word []byte
	next, _ := reader.ReadByte()
	for next == '\n' || next == ' ' {
		next, _ = reader.ReadByte()
	}
	for ; next > ' '; next, _ = reader.ReadByte() {
		word = append(word, next)
	}
	if next == '\n' {
		reader.UnreadByte()
	}
	return string(word)
}
// @section int

func readInt() int {
	value, _ := strconv.Atoi(readWord())
	return value
}
// @section float

func readFloat() float64 {
	value, _ := strconv.ParseFloat(readWord(), 64)
	return value
}
// @section line

// readLine returns the rest of the current line.
func readLine() string {
	line, _ := reader.ReadString('\n')
	return strings.TrimSuffix(line, "\n")
}
// @section at_end

func atEnd() bool {
	for next, _ := reader.Peek(1); string(next) == "\n"; next, _ = reader.Peek(1) { // @if not line
		reader.Discard(1) // @if not line
	} // @if not line
	_, err := reader.Peek(1)
	return err != nil
}
// @section skip_line

// skipLine steps over the next line if it is the wanted one.
func skipLine(wanted string) bool {
	next, _ := reader.Peek(len(wanted) + 1)
	if string(next) != wanted+"\n" && string(next) != wanted {
		return false
	}
	reader.Discard(len(next))
	return true
}
