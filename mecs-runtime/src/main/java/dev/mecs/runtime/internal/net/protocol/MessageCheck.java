package dev.mecs.runtime.internal.net.protocol;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Scalar;

/** Validates messages from the network before a simulation or a view sees them. One thread at a time uses it. */
public final class MessageCheck {
    private final TypeRegistry registry;
    private final FrameRef frameRef = new FrameRef();

    public MessageCheck(TypeRegistry registry) {
        this.registry = registry;
    }

    /** Checks that the frames are whole messages of the game, which their constructors accept. */
    public FrameBuffer messages(FrameBuffer frames) {
        PendingFrames.decode(registry.schemaCodec(), frames, PendingFrames.Queue.INPUT);
        for (int at = 0; at < frames.size(); at = frameRef.end()) {
            registry.checkConstructible(frameRef.at(frames, at));
        }
        return frames;
    }

    /** Checks that this is one frame of input from that player. */
    public void input(FrameBuffer frame, int player) {
        ByteReader.require(player != 0, "A watcher sent input.");
        PendingFrames.decode(registry.schemaCodec(), frame, PendingFrames.Queue.INPUT);
        ByteReader.require(
                !frame.isEmpty() && frameRef.at(frame, 0).end() == frame.size(), "An input is not one frame.");
        ByteReader.require(frameRef.player() == player, "An input claims to be another player's.");
        permitted(frame);
        registry.checkConstructible(frameRef);
    }

    /** Checks that a well-formed frame is one that a player may send. */
    public void permitted(FrameBuffer frame) {
        RecordFactory<?> factory = registry.factory(frameRef.at(frame, 0).type());
        if (!(factory instanceof MessageFactory<?> message && message.input())) {
            throw new IllegalArgumentException(
                    "A player may not send " + factory.name() + ", which is not @Message(input = true).");
        }
        for (Column column : factory.columns()) {
            for (int element = 0; element < column.count(); element++) {
                double value = number(column.scalar(), frameRef.get(column, element));
                if (!Double.isFinite(value)) {
                    throw new IllegalArgumentException(
                            factory.name() + "." + column.name() + " is " + value + ", but input must be finite.");
                }
            }
        }
    }

    private static double number(Scalar scalar, long bits) {
        return scalar == Scalar.FLOAT
                ? Float.intBitsToFloat((int) bits)
                : scalar == Scalar.DOUBLE ? Double.longBitsToDouble(bits) : 0;
    }
}
