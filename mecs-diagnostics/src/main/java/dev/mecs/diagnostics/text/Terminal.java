package dev.mecs.diagnostics.text;

import java.io.Console;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HexFormat;

/**
 * Prints text to a terminal with its control characters escaped. Messages quote files and arguments, which must not be
 * able to send the terminal commands.
 */
public final class Terminal {
    private Terminal() {}

    /** Whether a character is a control character, is invisible, or is an unpaired surrogate. */
    static boolean isUnsafe(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }

    /** A character as JSON and Java escape it. */
    static String escape(char character) {
        return "\\u" + HexFormat.of().toHexDigits(character);
    }

    /** The text on one line, with all that is not plainly visible escaped. */
    public static String sanitize(Object text) {
        StringBuilder safe = new StringBuilder();
        text.toString().codePoints().forEach(codePoint -> {
            if (isUnsafe(codePoint)) {
                for (char part : Character.toChars(codePoint)) safe.append(escape(part));
            } else {
                safe.appendCodePoint(codePoint);
            }
        });
        return safe.toString();
    }

    /** Prints why a command failed, in one line. */
    public static void printError(String message, PrintWriter err) {
        err.println("error: " + sanitize(message.replaceAll("\\s*\\R\\s*", " ")));
    }

    public static void printLines(Object text, PrintWriter out) {
        text.toString().lines().map(Terminal::sanitize).forEach(out::println);
    }

    public static void printTrace(Throwable failure, PrintWriter out) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        printLines(trace.toString().replace("\t", "    "), out);
    }

    /** Whether both the standard input and output are a terminal's. */
    @SuppressWarnings("SystemConsoleNull") // It is null on JDK 17.
    public static boolean isInteractive() {
        Console console = System.console();
        try {
            // JDK 22 to 24 have a console even for a pipe.
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJdk22) {
            return true;
        }
    }
}
