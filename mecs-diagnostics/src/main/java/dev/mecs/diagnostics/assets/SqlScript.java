package dev.mecs.diagnostics.assets;

import dev.mecs.diagnostics.text.EncodingException;
import dev.mecs.diagnostics.text.TextReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Splits a {@code .sql} file into statements, and allows only those that create and fill tables. Each is prepared
 * alone, so that a forbidden one cannot follow an allowed one unnoticed, and an error can name its line.
 */
final class SqlScript {
    private static final int MAX_BYTES = 64 << 20;
    private static final Set<String> ALLOWED = Set.of(
            "CREATE",
            "ALTER",
            "DROP",
            "INSERT",
            "REPLACE",
            "UPDATE",
            "DELETE",
            "WITH",
            "SELECT",
            "BEGIN",
            "COMMIT",
            "END",
            "ROLLBACK",
            "SAVEPOINT",
            "RELEASE",
            "ANALYZE");

    private final String text;
    private int at;
    private int line = 1;

    record Statement(int line, String sql) {
        /** The line on which each row after {@code VALUES} begins. */
        List<Integer> linesOfValues() {
            SqlScript tokens = new SqlScript(sql);
            List<Integer> lines = new ArrayList<>();
            boolean inValues = false;
            int depth = 0;
            while (tokens.skipBlanks()) {
                String token = tokens.token();
                if (token.equals("(")) {
                    if (depth++ == 0 && inValues) lines.add(line + tokens.line - 1);
                } else if (token.equals(")")) {
                    depth--;
                } else if (depth == 0 && !token.equals(",")) {
                    inValues = token.equals("VALUES");
                }
            }
            return lines;
        }
    }

    private SqlScript(String text) {
        this.text = text;
    }

    static List<Statement> read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new AssetException(
                    "The script is over the limit of " + (MAX_BYTES >> 20) + " MiB.",
                    "Keep other data in another file, or use a SQLite database, which may have any size.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return split(TextReader.readAll(in));
        } catch (EncodingException e) {
            throw new AssetException(
                            "The file is neither a SQLite database nor text in UTF-8 or UTF-16, at " + e.place() + ".",
                            "Save it as UTF-8. UTF-16 needs a byte order mark.")
                    .onLine(e.position().line());
        }
    }

    static List<Statement> split(String text) {
        SqlScript script = new SqlScript(text);
        List<Statement> statements = new ArrayList<>();
        while (script.skipBlanks()) {
            script.statement().ifPresent(statements::add);
        }
        return statements;
    }

    private Optional<Statement> statement() {
        int start = at;
        int firstLine = line;
        String keyword = token();
        // Tools put these in their exports. They only tune the connection, and some name folders.
        boolean ignored = keyword.equals("PRAGMA") || keyword.equals(";");
        if (!ignored && !ALLOWED.contains(keyword)) {
            throw new AssetException(
                            "Line " + firstLine + " begins with " + AssetException.quote(keyword)
                                    + ", but a script may only make and fill tables.",
                            "Use CREATE, INSERT, UPDATE and the like. A script cannot read or write other files.")
                    .onLine(firstLine);
        }
        // A trigger's body holds semicolons, and its last is followed by END.
        boolean trigger = false;
        String[] last = {"", "", keyword};
        while (!(last[2].equals(";") && (!trigger || (last[0].equals(";") && last[1].equals("END")))) && skipBlanks()) {
            last = new String[] {last[1], last[2], token()};
            trigger |= last[2].equals("TRIGGER") && (last[1].equals("CREATE") || last[0].equals("CREATE"));
        }
        return ignored ? Optional.empty() : Optional.of(new Statement(firstLine, text.substring(start, at)));
    }

    /** Skips spaces and comments, and returns whether anything follows. */
    private boolean skipBlanks() {
        while (at < text.length()) {
            if (text.startsWith("--", at)) {
                skipPast("\n", at);
            } else if (text.startsWith("/*", at)) {
                skipPast("*/", at + 2);
            } else if (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == '\ufeff') {
                moveTo(at + 1);
            } else {
                return true;
            }
        }
        return false;
    }

    /** A word in upper case, or the first character of anything else. A doubled quote reads as two strings. */
    private String token() {
        int start = at;
        char first = text.charAt(at);
        if ("'\"`[".indexOf(first) >= 0) {
            skipPast(first == '[' ? "]" : String.valueOf(first), at + 1);
            return String.valueOf(first);
        }
        at++;
        while (isInWord(first) && at < text.length() && isInWord(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at).toUpperCase(Locale.ROOT);
    }

    private static boolean isInWord(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '$';
    }

    private void skipPast(String end, int from) {
        int found = text.indexOf(end, from);
        moveTo(found < 0 ? text.length() : found + end.length());
    }

    private void moveTo(int position) {
        for (; at < position; at++) {
            if (text.charAt(at) == '\n') line++;
        }
    }
}
