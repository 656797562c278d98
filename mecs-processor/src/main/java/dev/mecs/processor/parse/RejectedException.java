package dev.mecs.processor.parse;

/**
 * Abandons a declaration that is invalid. Its error has already been reported, so whatever uses it is left out without
 * a further error.
 */
public final class RejectedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RejectedException() {
        super(null, null, false, false);
    }
}
