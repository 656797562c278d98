package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import java.util.function.LongPredicate;

/**
 * Iterates over the messages that were encoded for one view. It checks that each is complete, but not its contents.
 *
 * <p>Messages are frames. Between them stand markers, each starting with a byte that no frame starts with.
 */
public final class MessageReader {
    /** The recipient of the next message, as the player saw it then: a size, its index, and an entity as in a delta. */
    static final byte RECIPIENT = (byte) 0x80;

    /** If the next delta is a reset, the messages so far are from before it. */
    public static final byte RESTORE = (byte) 0x81;

    /** A number that deltas can wait for, so that they do not overtake the messages so far. */
    static final byte FENCE = (byte) 0x82;

    /** The id under which the view may have predicted the next message, in eight bytes. */
    static final byte PREDICTED = (byte) 0x83;

    private final ByteReader in = new ByteReader(new byte[0], 0, 0);
    private final FrameRef frame = new FrameRef();
    private FrameBuffer entries = new FrameBuffer();
    private LongPredicate isHeard = id -> false;
    private long predictedId;
    private int recipient;
    private int lastRestore;
    private long lastFence;

    /** Starts to read a range of the buffer. {@link #next} then moves to its first message. */
    public MessageReader over(FrameBuffer messages, int from, int to) {
        entries = messages;
        in.wrap(messages.array(), from, to);
        lastRestore = from;
        lastFence = 0;
        return this;
    }

    /** Moves to the next message, if there is one. */
    public boolean next() {
        recipient = -1;
        predictedId = 0;
        while (in.remaining() > 0) {
            int at = in.take(1);
            switch (in.array()[at]) {
                case RECIPIENT -> recipient = in.take(in.count());
                case PREDICTED -> predictedId = in.fixed(Long.BYTES);
                case RESTORE -> lastRestore = at;
                case FENCE -> lastFence = in.varint();
                default -> {
                    in.take(Long.BYTES - 1);
                    in.take(frame.at(entries, at).end() - at - Long.BYTES);
                    return true;
                }
            }
        }
        return false;
    }

    /** Moves past all the messages that are left, for the sake of their markers. */
    public void skipAll() {
        boolean more = true;
        while (more) {
            more = next();
        }
    }

    /** Appends the frames of all the messages that are left. */
    public FrameBuffer drainTo(FrameBuffer frames) {
        while (next()) {
            appendTo(frames);
        }
        return frames;
    }

    /** Has {@link #appendTo} leave out each message that the view has heard as a prediction. */
    public void leaveOut(LongPredicate heard) {
        isHeard = heard;
    }

    public boolean isLeftOut() {
        return predictedId != 0 && isHeard.test(predictedId);
    }

    public void appendTo(FrameBuffer frames) {
        if (!isLeftOut()) frames.append(entries, frame.position(), frame.end());
    }

    /** Where this message's recipient starts, or -1 if it comes without. */
    public int recipient() {
        return recipient;
    }

    /** Where this message ends. */
    public int end() {
        return frame.end();
    }

    /** Where the last {@link #RESTORE} so far stands, or else where the walk began. */
    public int lastRestore() {
        return lastRestore;
    }

    /** The number of the last {@link #FENCE} so far, or 0. */
    public long lastFence() {
        return lastFence;
    }
}
