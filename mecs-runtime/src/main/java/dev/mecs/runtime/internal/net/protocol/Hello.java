package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The first record of the handshake, in which a client asks for a seat. The server answers with a {@link Welcome} or a
 * goodbye.
 *
 * <p>To add a field, append it here, in {@link #encode} and in {@link #read}, and raise {@link #PROTOCOL}.
 *
 * @param ticket a secret that the client made, by which it is known when it returns
 * @param attempt counts its connections from 1, so that a late hello cannot displace a newer one. Each reload that
 *     connects again adds {@link #ATTEMPTS_PER_SESSION}
 * @param returning whether it has had a seat under this ticket
 * @param received the bytes of the {@link ReliableChannel} that it has taken. For a reloaded client, which is not
 *     returning, they are those of its earlier session
 * @param counters those of the ids of its predicted spawns and messages, as it was last told them
 */
public record Hello(
        String room,
        boolean watching,
        boolean lockstep,
        String credentials,
        String ticket,
        long attempt,
        boolean returning,
        long received,
        GameManifest manifest,
        Map<Long, Long> counters) {
    /** Raise it with any change that an earlier release could not follow. It stays the first field. */
    public static final int PROTOCOL = 2;

    /** Enough for the manifest of some 8,000 types. */
    public static final int MAX_SIZE = 1 << 20;

    public static final int MAX_CREDENTIALS = 16_384;

    public static final int MAX_COUNTERS = 256;

    /** More than a session makes, so that the server never takes an earlier session's attempt for the newer one. */
    public static final long ATTEMPTS_PER_SESSION = 1L << 32;

    /** Whether it is from a session that a reload has made. */
    public boolean isAfterReload() {
        return attempt > ATTEMPTS_PER_SESSION;
    }

    public boolean isOfSameSession(long otherAttempt) {
        return attempt / ATTEMPTS_PER_SESSION == otherAttempt / ATTEMPTS_PER_SESSION;
    }

    public ByteWriter encode() {
        ByteWriter out = new ByteWriter();
        out.varint(PROTOCOL);
        out.text(room);
        out.flag(watching);
        out.flag(lockstep);
        out.text(credentials);
        out.text(ticket);
        out.varint(attempt);
        out.flag(returning);
        out.varint(received);
        manifest.writeTo(out);
        out.varint(counters.size());
        counters.forEach((counter, count) -> {
            out.fixed(Long.BYTES, counter);
            out.varint(count);
        });
        return out;
    }

    public static Hello read(ByteReader in) {
        long protocol = in.varint();
        ByteReader.require(
                protocol == PROTOCOL,
                "The server speaks protocol " + PROTOCOL + ", but the client " + protocol
                        + ". Build both with the same release of MECS.");
        Hello hello = new Hello(
                ProtocolText.roomName(in.text()),
                in.flag(),
                in.flag(),
                in.text(),
                in.text(),
                in.varint(),
                in.flag(),
                in.varint(),
                GameManifest.read(in),
                readCounters(in));
        ByteReader.require(hello.credentials.length() <= MAX_CREDENTIALS, "The credentials are too long.");
        ByteReader.require(hello.received >= 0 && hello.received < Long.MAX_VALUE / 2, "A number is out of range.");
        return hello;
    }

    private static Map<Long, Long> readCounters(ByteReader in) {
        Map<Long, Long> counters = new LinkedHashMap<>();
        for (int left = in.upTo(MAX_COUNTERS); left > 0; left--) counters.put(in.fixed(Long.BYTES), in.varint());
        return counters;
    }
}
