// @section never
// It has no `readLine` of its own, as the standard library has one.
// @always
import java.io.PrintWriter

private val input = String(System.`in`.readBytes())
private var position = 0
private val output = PrintWriter(System.out.bufferedWriter()) // @if not file
// @insert output

fun main() = output.use { solve() }

private fun solve() {
    // @insert body
}
// @section int or float or word

private fun readWord(): String {
    while (peek() == '\n' || peek() == ' ') position++
    val start = position
    while (peek() > ' ') position++
    val word = input.substring(start, position)
    if (peek() == ' ') position++
    return word
}

private fun peek() = if (position < input.length) input[position] else '\u0000'
// @section line

private fun readRestOfLine(): String {
    val start = position
    while (position < input.length && input[position] != '\n') position++
    val line = input.substring(start, position)
    if (position < input.length) position++
    return line
}
// @section at_end

private fun atEnd(): Boolean {
    while (input.getOrNull(position) == '\n') position++ // @if not line
    return position >= input.length
}
// @section skip_line

// Steps over the next line if it is the wanted one.
private fun skipLine(wanted: String): Boolean {
    val end = position + wanted.length
    val found = input.startsWith(wanted, position) && (end == input.length || input[end] == '\n')
    if (found) position = end + 1
    return found
}
