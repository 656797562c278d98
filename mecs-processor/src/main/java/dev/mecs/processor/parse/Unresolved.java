package dev.mecs.processor.parse;

/** A declaration names a type that does not exist yet. It is read again in the next round. */
public final class Unresolved extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unresolved() {
        super(null, null, false, false);
    }
}
