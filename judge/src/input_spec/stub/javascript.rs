//! Starter code in JavaScript, for Node.js. That in TypeScript is a module, and has return types.

use super::dialect::{Dialect, USUAL};
use super::read::{Count, Loop, Read, Type, Variable};

const RESERVED: &str = "arguments await break case catch class const continue debugger default delete do else enum eval export \
    extends false finally for function if implements import in instanceof interface let new null package private \
    protected public return static super switch this throw true try typeof undefined var void while with yield \
    console readLine readWord atEnd skipLine";

/// It writes to a file at once, because a stream would lose its queue on `process.exit()`.
const PROGRAM: &str = r#"@typescript
import * as fs from "fs";
import * as util from "util"; @file

@javascript
const fs = require("fs"); @file
const util = require("util"); @file
 @file
const input = require("fs").readFileSync(0, "utf8"); @not file
@always
const input = fs.readFileSync(0, "utf8"); @typescript or file
let position = 0;
@file

const output = fs.openSync($file, "w");
console.log = (...values) => fs.writeSync(output, util.format(...values) + "\n");
@int or float or word

function readWord() { @javascript
function readWord(): string { @typescript
	while (input[position] === "\n" || input[position] === " ") position++;
	const start = position;
	while (input[position] > " ") position++;
	const word = input.slice(start, position);
	if (input[position] === " ") position++;
	return word;
}
@line

// The rest of the current line.
function readLine() { @javascript
function readLine(): string { @typescript
	const start = position;
	while (position < input.length && input[position] !== "\n") position++;
	return input.slice(start, position++);
}
@at_end

function atEnd() { @javascript
function atEnd(): boolean { @typescript
	while (input[position] === "\n") position++; @not line
	return position >= input.length;
}
@skip_line

// Steps over the next line if it is the wanted one.
function skipLine(wanted) { @javascript
function skipLine(wanted: string): boolean { @typescript
	const end = position + wanted.length;
	const found = input.startsWith(wanted, position) && (end === input.length || input[end] === "\n");
	if (found) position = end + 1;
	return found;
}
@always

function main() { @javascript
function main(): void { @typescript
$body
}

main();"#;

pub(super) const JAVASCRIPT: Dialect = Dialect {
    id: "javascript",
    program: PROGRAM,
    reserved: RESERVED,
    indent: "  ",
    read: |line| line.iter().map(read).collect(),
    finish_line: Some("readLine();"),
    repeat: |Loop { index, count, .. }| {
        format!("for (let {index} = 0; {index} < {}; {index}++) {{", number(count))
    },
    counted_until: |index, ending| {
        format!("for (let {index} = 0; {}; {index}++) {{", ending.is_ahead())
    },
    branch: |variable, literal| format!("if ({variable} === {literal}) {{"),
    placeholder: r#"console.log("TODO");"#,
    sum: "console.log(a + b);",
    ..USUAL
};

pub(super) const TYPESCRIPT: Dialect = Dialect { id: "typescript", ..JAVASCRIPT };

fn read(read: &Read) -> String {
    let mut value = String::from(match read.of {
        Type::Int | Type::Long | Type::Float => "Number(readWord())",
        Type::Huge => "BigInt(readWord())",
        Type::Word => "readWord()",
        Type::Line => "readLine()",
    });
    for dim in read.dims.iter().rev() {
        if let Some(row_end) = dim.row_end {
            value = format!("{{ const _row = {value}; {row_end} return _row; }}");
        }
        value = format!("Array.from({{ length: {} }}, () => {value})", number(&dim.count));
    }
    format!("const {} = {value};", read.name)
}

fn number(count: &Count) -> String {
    let name = |variable: &Variable| match variable.of {
        Type::Huge => format!("Number({})", variable.name),
        _ => variable.amount(),
    };
    count.spell(&name, &|left, right| format!("Math.trunc({left} / {right})"))
}
