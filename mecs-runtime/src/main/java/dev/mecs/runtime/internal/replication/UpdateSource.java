package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A view's only connection to its simulation, which may be in this process or across a network. Updates come in through
 * it, and input goes out.
 */
public interface UpdateSource {
    int player();

    /** Appends the deltas and the messages that are due. The first call gives at least the whole state. */
    void receive(UpdateQueue into);

    /** Announces the player, once the view has applied the first state. Until then a failure leaves no trace. */
    default void accept() {}

    /** While a reload replaces this source, it takes in nothing more, and all that it holds is due. */
    default void setPaused(boolean paused) {}

    /** Sends one frame of input. Any thread may call this. */
    void send(FrameBuffer input);

    /** Why nothing more will arrive, if that is so. */
    @Nullable
    String disconnected();

    void disconnect(String reason);

    /** Whether the deltas come from this process, so that their values need no check. */
    boolean isTrusted();
}
