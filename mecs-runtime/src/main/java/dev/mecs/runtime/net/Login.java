package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.net.Hello;
import java.net.InetSocketAddress;

/** What a client presents when it asks for a seat. */
public final class Login {
    private final Hello hello;
    private final InetSocketAddress address;

    Login(Hello hello, InetSocketAddress address) {
        this.hello = hello;
        this.address = address;
    }

    /** The name of the room. */
    public String room() {
        return hello.room();
    }

    /** What it gave to {@link Client.Builder#credentials}, or the empty string. */
    public String credentials() {
        return hello.credentials();
    }

    /** Whether it only wants to watch. */
    public boolean isWatching() {
        return hello.watching();
    }

    /** Where it connects from. */
    public InetSocketAddress address() {
        return address;
    }
}
