package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;

/**
 * What game code has emitted, in order.
 *
 * @param queued commands and loopbacks, for the next tick
 * @param sent messages that leave the simulation
 */
public record CommandBuffer(FrameBuffer queued, FrameBuffer sent) {
    public CommandBuffer() {
        this(new FrameBuffer(), new FrameBuffer());
    }

    public void moveTo(CommandBuffer target) {
        target.queued.append(queued);
        target.sent.append(sent);
        queued.clear();
        sent.clear();
    }

    public boolean sameAs(CommandBuffer other) {
        return queued.sameAs(other.queued) && sent.sameAs(other.sent);
    }
}
