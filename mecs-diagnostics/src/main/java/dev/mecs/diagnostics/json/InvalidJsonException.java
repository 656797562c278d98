package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.Objects;

/**
 * JSON that is malformed, or does not mean what its place requires. The message begins with the line, if it has one.
 */
public final class InvalidJsonException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String problem;

    /** A line of 0 stands for the whole text. */
    InvalidJsonException(int line, int column, String problem) {
        super(line > 0 ? "line " + line + ", column " + column + ": " + problem : problem);
        this.problem = problem;
    }

    /** A syntax error, without Jackson's advice to programmers. */
    static InvalidJsonException of(JsonProcessingException error, JsonParser parser) {
        String problem = error.getOriginalMessage()
                .replaceAll("\\[Source: .*?; line: (\\d+)(, column: \\d+)?]", "line $1")
                .replaceAll("(: enable|, from) `[^`]*`( to allow)?", "");
        return Place.of(Objects.requireNonNullElse(error.getLocation(), parser.currentLocation()))
                .error(problem + (problem.endsWith(".") ? "" : "."));
    }

    /** The message without the place. */
    String problem() {
        return problem;
    }
}
