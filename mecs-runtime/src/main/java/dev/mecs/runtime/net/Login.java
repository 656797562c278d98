package dev.mecs.runtime.net;

import java.net.InetSocketAddress;

/** What a client presents when it asks for a seat. */
public final class Login {
    private final String room;
    private final String credentials;
    private final boolean watching;
    private final InetSocketAddress address;

    /** The server makes one for each client. You may too, to test an {@link Authenticator}. */
    public Login(String room, String credentials, boolean watching, InetSocketAddress address) {
        this.room = room;
        this.credentials = credentials;
        this.watching = watching;
        this.address = address;
    }

    /** The name of the room. */
    public String room() {
        return room;
    }

    /** What it gave to {@link Client.Builder#credentials}, or the empty string. */
    public String credentials() {
        return credentials;
    }

    /** Whether it only wants to watch. */
    public boolean isWatching() {
        return watching;
    }

    /** Where it connects from. */
    public InetSocketAddress address() {
        return address;
    }
}
