package dev.mecs.runtime.internal.net.protocol;

import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Checks and formats the text that crosses a connection, such as room names and the reasons for closing. */
public final class ProtocolText {
    /** The most bytes of a reason, so that a goodbye fits the smallest limit on records. */
    public static final int MAX_REASON_BYTES = 3000;

    private static final Pattern ROOM_NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final int MAX_REASON_CHARS = MAX_REASON_BYTES / 3 - 1;

    private ProtocolText() {}

    /** Cuts untrusted text to one line of bounded length, so that it cannot control a terminal or forge a log entry. */
    public static String sanitize(String text) {
        String cut = text.length() > MAX_REASON_CHARS ? text.substring(0, MAX_REASON_CHARS) + "…" : text;
        return UNPRINTABLE.matcher(cut).replaceAll(" ");
    }

    /** Checks a room's name. It becomes a file name, so it must be safe where the file system ignores case too. */
    public static String roomName(String name) {
        if (name == null || !ROOM_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "\"" + sanitize(String.valueOf(name)) + "\" cannot name a room. Use 1 to 64"
                            + " of a to z, 0 to 9, - and _, and start with a letter or a digit.");
        }
        return name;
    }

    public static String seconds(long nanos) {
        long millis = TimeUnit.NANOSECONDS.toMillis(nanos);
        return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
    }

    /** As {@code HOST:PORT}. */
    public static String address(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    /** In hexadecimal. */
    public static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException everyJdkHasIt) {
            throw new IllegalStateException(everyJdkHasIt);
        }
    }
}
