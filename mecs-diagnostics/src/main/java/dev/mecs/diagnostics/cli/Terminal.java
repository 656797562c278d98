package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.json.Dialect;
import dev.mecs.runtime.Desync;
import java.io.Console;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What is printed quotes files and arguments, whose control characters must not reach a terminal. */
final class Terminal {
    private Terminal() {}

    /** The text on one line, with all that is not plainly visible escaped. */
    static String harmless(Object text) {
        StringBuilder safe = new StringBuilder();
        text.toString().codePoints().forEach(codePoint -> {
            if (Dialect.isUnsafe(codePoint)) {
                for (char part : Character.toChars(codePoint)) safe.append(Dialect.escape(part));
            } else {
                safe.appendCodePoint(codePoint);
            }
        });
        return safe.toString();
    }

    static void print(Desync desync, PrintWriter out) {
        printLines(desync.toString(), out);
    }

    static void printTrace(Throwable failure, PrintWriter out) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        printLines(trace.toString().replace("\t", "    "), out);
    }

    private static void printLines(String text, PrintWriter out) {
        text.lines().map(Terminal::harmless).forEach(out::println);
    }

    /** Whether a person is watching the standard output. */
    @SuppressWarnings("SystemConsoleNull") // It is null on JDK 17.
    static boolean isInteractive() {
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
