package dev.mecs.diagnostics.json;

/**
 * JSON that is malformed, or does not mean what its place requires. The message begins with the line, if it has one.
 */
public final class BadJson extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String problem;

    /** A line of 0 stands for the whole text. */
    BadJson(int line, int column, String problem) {
        super(line > 0 ? "line " + line + ", column " + column + ": " + problem : problem);
        this.problem = problem;
    }

    /** The message without the place. */
    String problem() {
        return problem;
    }
}
