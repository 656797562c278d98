package dev.mecs.processor.parse;

/** Postpones a declaration that names a type which does not exist yet. It is parsed again in the next round. */
public final class UnresolvedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnresolvedException() {
        super(null, null, false, false);
    }
}
