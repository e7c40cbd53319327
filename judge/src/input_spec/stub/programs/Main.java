import java.io.*;
import java.nio.charset.StandardCharsets;

public class Main {
    private static final BufferedReader INPUT =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private static boolean atLineEnd; // @if line

    public static void main(String[] args) throws IOException {
        // @insert output
        // @insert body
    }

    private static String readWord() throws IOException {
        StringBuilder word = new StringBuilder();
        int next = INPUT.read();
        while (next == '\n' || next == ' ') next = INPUT.read();
        for (; next > ' '; next = INPUT.read()) word.append((char) next);
        atLineEnd = next == '\n'; // @if line
        return word.toString();
    }
// @section line

    /** The rest of the current line. */
    private static String readLine() throws IOException {
        String line = atLineEnd ? "" : INPUT.readLine();
        atLineEnd = false;
        return line;
    }
// @section at_end

    private static int peek() throws IOException {
        INPUT.mark(1);
        int next = INPUT.read();
        INPUT.reset();
        return next;
    }

    private static boolean atEnd() throws IOException {
        while (peek() == '\n') INPUT.read(); // @if not line
        return peek() < 0;
    }
// @section skip_line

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
// @always
}
