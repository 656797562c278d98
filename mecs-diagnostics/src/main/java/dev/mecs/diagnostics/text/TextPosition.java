package dev.mecs.diagnostics.text;

import com.fasterxml.jackson.core.JsonLocation;
import java.util.function.Supplier;

/** A line and column in a JSON text, both counted from 1, for error messages. */
public record TextPosition(int line, int column) {
    public static final TextPosition UNKNOWN = new TextPosition(0, 0);

    static TextPosition of(JsonLocation location) {
        return new TextPosition(location.getLineNr(), location.getColumnNr());
    }

    public InvalidJsonException error(String problem) {
        return new InvalidJsonException(line, column, problem);
    }

    /** Runs a call of the schema API, and reports any {@link IllegalArgumentException} at this position. */
    public <T> T locateErrors(Supplier<T> step) {
        try {
            return step.get();
        } catch (InvalidJsonException located) {
            throw located;
        } catch (IllegalArgumentException invalid) {
            throw error(String.valueOf(invalid.getMessage()));
        }
    }
}
