package dev.mecs.runtime;

import java.util.List;

/** A snapshot or a recording does not fit the game: data would be lost, or a resource's fingerprint differs. */
public final class MigrationException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String[] causes;

    /** Lists the causes in its message, followed by the fix. */
    public MigrationException(List<String> causes, String fix) {
        super("The saved state does not fit this game:\n- " + String.join("\n- ", causes) + "\n" + fix);
        this.causes = causes.toArray(String[]::new);
    }

    /** Every cause, a line each, beginning with the type, field or resource. */
    public List<String> causes() {
        return List.of(causes);
    }
}
