package dev.mecs.runtime.net;

import java.io.IOException;

/** The game's decision on who may enter a room. */
@FunctionalInterface
public interface Authenticator {
    /**
     * Checks a new client, before its room is opened. Calls run on threads of their own, several at once, and may block
     * up to the server's timeout. A client that reconnects is not checked again.
     *
     * @return the player's account, or the empty string for a guest. An account has one seat in a room: a second client
     *     takes it over, as the same player
     * @throws RefusedException to turn the client away with a reason. Any other exception refuses it without one
     */
    String authenticate(Login login) throws IOException;
}
