package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.memory.LongList;

/**
 * Logs which call of a predicted method made each entity and sent each message in the last tick. A server and a client
 * match their spawns and messages by that.
 *
 * <p>While anyone follows this log, such a method puts an {@link FrameKind#ORIGIN} frame before each spawn and each
 * sent message. Those frames change no result, and are taken out of whatever leaves the world, so no snapshot or
 * checksum shows who predicts.
 */
public final class Origins {
    /** Entities or messages, each with the call that it came from. */
    public static final class Log {
        private static final int FIELDS = 4;

        private final LongList fields = new LongList();

        private void add(long subject, long source, int method, int sender) {
            fields.add(subject);
            fields.add(source);
            fields.add(method);
            fields.add(sender);
        }

        public int size() {
            return fields.size() / FIELDS;
        }

        /** The handle of the entity, or the position of the message among those that the tick sent. */
        public long subject(int entry) {
            return fields.get(entry * FIELDS);
        }

        /** The entity that the method was called for, or 0. */
        public long source(int entry) {
            return fields.get(entry * FIELDS + 1);
        }

        /** The method's number among the predicted ones. */
        public int method(int entry) {
            return (int) fields.get(entry * FIELDS + 2);
        }

        /** The player whose input the method was interpreting, or 0. */
        public int sender(int entry) {
            return (int) fields.get(entry * FIELDS + 3);
        }
    }

    private static final int CLOSED = -1;

    private final Log spawns = new Log();
    private final Log sends = new Log();
    private final FrameRef frame = new FrameRef();
    private final FrameBuffer unmarked = new FrameBuffer();
    private int followers;
    // The call that is making entities now.
    private int method = CLOSED;
    private long source;
    private int sender;

    /** Counts one more follower, or with false one fewer. It is called between ticks. */
    public void follow(boolean starts) {
        followers += starts ? 1 : -1;
    }

    public boolean isFollowed() {
        return followers > 0;
    }

    public Log spawns() {
        return spawns;
    }

    public Log sends() {
        return sends;
    }

    void beginTick() {
        spawns.fields.clear();
        sends.fields.clear();
        close();
    }

    /** Puts the entities that are made until {@link #close} down to that call. */
    public void open(long entity, int number, int player) {
        source = entity;
        method = number;
        sender = player;
    }

    public void close() {
        method = CLOSED;
    }

    boolean isOpen() {
        return method != CLOSED;
    }

    void spawned(long entity) {
        spawns.add(entity, source, method, sender);
    }

    /** Whether a spawn follows an origin. None does if the game's code caught the refusal of its spawn. */
    public boolean precedesSpawn(FrameRef origin) {
        return origin.end() < origin.buffer().size()
                && frame.at(origin.buffer(), origin.end()).kind() == FrameKind.SPAWN;
    }

    /** Moves the origins out of a tick's sent messages and into the log. */
    public void takeFromSent(FrameBuffer sent) {
        for (int at = 0; at < sent.size(); at = frame.end()) {
            if (frame.at(sent, at).kind() == FrameKind.ORIGIN) {
                sends.add(unmarked.size(), frame.operand(), frame.type(), frame.player());
            } else {
                unmarked.append(sent, at, frame.end());
            }
        }
        sent.clear();
        sent.takeFrom(unmarked);
    }

    /** Appends all frames but the origins. The frames may be untrusted, and only their lengths are checked. */
    public static FrameBuffer appendWithout(FrameBuffer frames, FrameBuffer out) {
        FrameRef each = new FrameRef();
        for (int at = 0; at < frames.size(); at = each.end()) {
            ByteReader.require(
                    frames.size() - at >= Long.BYTES && each.at(frames, at).end() <= frames.size(),
                    "A frame is cut short.");
            if (each.kind() != FrameKind.ORIGIN) out.append(frames, at, each.end());
            else ByteReader.require(each.recordStart() == each.end(), "A frame has the wrong length.");
        }
        return out;
    }
}
