package dev.mecs.processor.parse;

/** A declaration cannot be used. Its error has been recorded, so whatever needs it is left out without another. */
public final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Rejected() {
        super(null, null, false, false);
    }
}
