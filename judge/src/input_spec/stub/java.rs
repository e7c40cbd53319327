//! Starter code in Java.

use super::dialect::{Dialect, USUAL};
use super::read::{Loop, Read, Type, Variable};

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double else enum \
    extends false final finally float for goto if implements import instanceof int interface long native new null \
    package private protected public record return short static strictfp super switch synchronized this throw throws \
    transient true try var void volatile while yield args";

const PROGRAM: &str = r#"import java.io.*;
import java.nio.charset.StandardCharsets;

public class Main {
	private static final BufferedReader INPUT =
			new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
	private static boolean atLineEnd; @line

	public static void main(String[] args) throws IOException {
		System.setOut(new PrintStream($file, "UTF-8")); @file
$body
	}

	private static String readWord() throws IOException {
		StringBuilder word = new StringBuilder();
		int next = INPUT.read();
		while (next == '\n' || next == ' ') next = INPUT.read();
		for (; next > ' '; next = INPUT.read()) word.append((char) next);
		atLineEnd = next == '\n'; @line
		return word.toString();
	}
@line

	/** The rest of the current line. */
	private static String readLine() throws IOException {
		String line = atLineEnd ? "" : INPUT.readLine();
		atLineEnd = false;
		return line;
	}
@at_end

	private static int peek() throws IOException {
		INPUT.mark(1);
		int next = INPUT.read();
		INPUT.reset();
		return next;
	}

	private static boolean atEnd() throws IOException {
		while (peek() == '\n') INPUT.read(); @not line
		return peek() < 0;
	}
@skip_line

	/** Steps over the next line if it is the wanted one. */
	private static boolean skipLine(String wanted) throws IOException {
		INPUT.mark(wanted.length() + 1);
		boolean found = true;
		for (char letter : wanted.toCharArray()) found = found && INPUT.read() == letter;
		int next = INPUT.read();
		found = found && (next == '\n' || next < 0);
		if (!found) INPUT.reset();
		return found;
	}
@always
}"#;

pub(super) const JAVA: Dialect = Dialect {
    id: "java",
    program: PROGRAM,
    reserved: RESERVED,
    depth: 2,
    length: Some(|text| format!("{text}.length()")),
    read: |line| line.iter().map(read).collect(),
    finish_line: Some("readLine();"),
    branch: |variable, literal| format!("if ({variable}.equals({literal})) {{"),
    placeholder: r#"System.out.println("TODO");"#,
    sum: "System.out.println(a + b);",
    ..USUAL
};

fn read(read: &Read) -> String {
    let (of, value) = match read.of {
        Type::Int => ("int", "Integer.parseInt(readWord())"),
        Type::Long | Type::Huge => ("long", "Long.parseLong(readWord())"),
        Type::Float => ("double", "Double.parseDouble(readWord())"),
        Type::Word => ("String", "readWord()"),
        Type::Line => ("String", "readLine()"),
    };
    if read.dims.is_empty() {
        return format!("{of} {} = {value};", read.name);
    }
    let length = |Loop { count, .. }: &Loop| match count.any(Variable::is_wide) {
        true => format!("[Math.toIntExact({count})]"),
        false => format!("[{count}]"),
    };
    let lengths: String = read.dims.iter().map(length).collect();
    let brackets = "[]".repeat(read.dims.len());
    let fill = JAVA.over_cells(&read.dims, format!("{} = {value};", read.cell()));
    format!("{of}{brackets} {} = new {of}{lengths};\n{fill}", read.name)
}
