package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonLocation;
import java.util.function.Supplier;

/** Where something starts in a text, counted from 1. */
record Place(int line, int column) {
    static final Place NOWHERE = new Place(0, 0);

    static Place of(JsonLocation location) {
        return new Place(location.getLineNr(), location.getColumnNr());
    }

    InvalidJsonException error(String problem) {
        return new InvalidJsonException(line, column, problem);
    }

    /** Gives a result of the schema API, whose refusal is then blamed on this place. */
    <T> T blame(Supplier<T> step) {
        try {
            return step.get();
        } catch (InvalidJsonException placed) {
            throw placed;
        } catch (IllegalArgumentException refusal) {
            throw error(String.valueOf(refusal.getMessage()));
        }
    }
}
