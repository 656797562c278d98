package dev.mecs.diagnostics.text;

import java.io.IOException;

/**
 * Thrown by {@link TextReader} for bytes that are in an unsupported encoding, such as Windows-1252, or are not text.
 */
public final class EncodingException extends IOException {
    /** The cause and the fix, without the line and column. */
    public static final String PROBLEM =
            "This is not text in UTF-8, or in UTF-16 with a byte order mark. Save it as UTF-8.";

    private static final long serialVersionUID = 1;

    private final long line;
    private final long column;

    EncodingException(long line, long column) {
        super("line " + line + ", column " + column + ": " + PROBLEM);
        this.line = line;
        this.column = column;
    }

    public TextPosition position() {
        return new TextPosition((int) line, (int) column);
    }

    /** Where the bytes are, as in "line 3, column 14". */
    public String place() {
        return "line " + line + ", column " + column;
    }
}
