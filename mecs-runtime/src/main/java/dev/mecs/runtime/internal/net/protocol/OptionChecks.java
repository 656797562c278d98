package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.engine.Preconditions;
import java.io.IOException;
import java.time.Duration;

/** Checks the options that the builders of servers and of clients share. */
public final class OptionChecks {
    /** The UDP port that servers and clients use unless told otherwise. */
    public static final int DEFAULT_PORT = 7777;

    private static final Duration LONGEST = Duration.ofDays(3650);
    private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(500);

    private OptionChecks() {}

    public static int positive(int value, String option) {
        if (value < 1) {
            throw new IllegalArgumentException(option + " is " + value + ". Give 1 or more.");
        }
        return value;
    }

    /** Converts a time, and caps it at ten years so that sums of times cannot overflow. */
    public static long nanos(Duration time, String option) {
        if (Preconditions.checkNotNull(time, option).isNegative()) {
            throw new IllegalArgumentException(option + " is " + time + ". Give zero or more.");
        }
        return (time.compareTo(LONGEST) > 0 ? LONGEST : time).toNanos();
    }

    /** Converts a timeout, which must be well above the time between two receipts. */
    public static long timeout(Duration time) {
        if (Preconditions.checkNotNull(time, "timeout").compareTo(SHORTEST_TIMEOUT) < 0) {
            throw new IllegalArgumentException("timeout is " + time + ". Give half a second or more.");
        }
        return nanos(time, "timeout");
    }

    public static void requireNetty() throws IOException {
        Class<?> quic;
        try {
            quic = Class.forName("io.netty.handler.codec.quic.Quic", false, OptionChecks.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IOException(
                    "Going online needs Netty's QUIC. Add io.netty:netty-codec-native-quic with the classifier for this"
                            + " machine, such as linux-x86_64. A named module also requires"
                            + " io.netty.codec.classes.quic.",
                    e);
        }
        // ProGuard changes the name above along with the class, but not the names in Netty's native library.
        if (!quic.getName().endsWith(".Quic")) {
            throw new IOException("An obfuscator has renamed Netty's classes, which its native library needs. Include"
                    + " the rules in META-INF/proguard/mecs.pro of mecs-runtime, or give Netty to it as a library.");
        }
    }
}
