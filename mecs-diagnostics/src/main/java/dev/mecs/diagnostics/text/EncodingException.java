package dev.mecs.diagnostics.text;

import java.io.IOException;

/** Bytes that are in an encoding other than {@link TextReader}'s, such as Windows-1252, or are no text at all. */
public final class EncodingException extends IOException {
    /** The cause and the fix, without the place. */
    public static final String PROBLEM =
            "This is not text in UTF-8, or in UTF-16 with a byte order mark. Save it as UTF-8.";

    private static final long serialVersionUID = 1;

    private final String place;

    EncodingException(String place) {
        super(place + ": " + PROBLEM);
        this.place = place;
    }

    /** As in "line 3, column 14". */
    public String place() {
        return place;
    }
}
