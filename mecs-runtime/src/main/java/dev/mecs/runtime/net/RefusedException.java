package dev.mecs.runtime.net;

import java.io.IOException;

/** A server will not let a client in. The message says why, and is shown to that client. */
public final class RefusedException extends IOException {
    private static final long serialVersionUID = 1;

    /** Refuses for that reason, which should be a sentence. */
    public RefusedException(String reason) {
        super(reason);
    }
}
