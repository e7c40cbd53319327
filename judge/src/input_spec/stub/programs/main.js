const fs = require("fs"); // @if file
const util = require("util"); // @if file
// @if file
const input = fs.readFileSync(0, "utf8"); // @if file
// @else const input = require("fs").readFileSync(0, "utf8");
let position = 0;
// @if file
// @insert output
// @section int or float or word

function readWord() {
  while (input[position] === "\n" || input[position] === " ") position++;
  const start = position;
  while (input[position] > " ") position++;
  const word = input.slice(start, position);
  if (input[position] === " ") position++;
  return word;
}
// @section line

// The rest of the current line.
function readLine() {
  const start = position;
  while (position < input.length && input[position] !== "\n") position++;
  return input.slice(start, position++);
}
// @section at_end

function atEnd() {
  while (input[position] === "\n") position++; // @if not line
  return position >= input.length;
}
// @section skip_line

// Steps over the next line if it is the wanted one.
function skipLine(wanted) {
  const end = position + wanted.length;
  const found = input.startsWith(wanted, position) && (end === input.length || input[end] === "\n");
  if (found) position = end + 1;
  return found;
}
// @always

function main() {
  // @insert body
}

main();
