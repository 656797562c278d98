package dev.mecs.diagnostics.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.Objects;

/**
 * Thrown for JSON that is malformed, or has a value that is not allowed where it is. The message begins with the line
 * and column, if they are known.
 */
public final class InvalidJsonException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final int line;
    private final int column;
    private final String problem;

    /** A line of 0 stands for the whole text. */
    InvalidJsonException(int line, int column, String problem) {
        super(line > 0 ? "line " + line + ", column " + column + ": " + problem : problem);
        this.line = line;
        this.column = column;
        this.problem = problem;
    }

    /** A syntax error, without Jackson's advice to programmers. */
    static InvalidJsonException of(JsonProcessingException error, JsonParser parser) {
        String problem = error.getOriginalMessage()
                .replaceAll("\\[Source: .*?; line: (\\d+)(, column: \\d+)?]", "line $1")
                .replaceAll("(: enable|, from) `[^`]*`( to allow)?", "");
        return TextPosition.of(Objects.requireNonNullElse(error.getLocation(), parser.currentLocation()))
                .error(problem + (problem.endsWith(".") ? "" : "."));
    }

    public TextPosition position() {
        return new TextPosition(line, column);
    }

    /** The message without the line and column. */
    public String problem() {
        return problem;
    }
}
