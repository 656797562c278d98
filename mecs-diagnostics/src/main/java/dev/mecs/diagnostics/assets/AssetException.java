package dev.mecs.diagnostics.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.text.Terminal;

/** Abandons a row, or a whole asset database, that is invalid. It carries the text of the diagnostic. */
public final class AssetException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Code code;
    private final String summary;
    private final String fix;
    private int line;

    public AssetException(String summary, String fix) {
        this(Code.MECS013, summary, fix);
    }

    public AssetException(Code code, String summary, String fix) {
        super(summary, null, false, false);
        this.code = code;
        this.summary = summary;
        this.fix = fix;
    }

    /** Names the line of a script at which it fails. */
    AssetException onLine(int line) {
        this.line = line;
        return this;
    }

    /** From 1, or 0 if the error is not about one statement of a script. */
    public int line() {
        return line;
    }

    public String summary() {
        return summary;
    }

    public String fix() {
        return fix;
    }

    public Diagnostic at(Location location) {
        return new Diagnostic(code, location, summary, fix);
    }

    /** Quotes a value from the database for a diagnostic, shortened and without terminal control characters. */
    public static String quote(String value) {
        return "\"" + printable(value, 80) + "\"";
    }

    public static String printable(String text, int limit) {
        boolean cut = text.codePointCount(0, text.length()) > limit;
        return Terminal.sanitize(cut ? text.substring(0, text.offsetByCodePoints(0, limit)) + "..." : text);
    }
}
