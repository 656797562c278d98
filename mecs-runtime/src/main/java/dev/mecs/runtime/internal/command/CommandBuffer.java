package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;

/**
 * The commands and messages that game code has issued, as frames and in order. Each parallel job has its own, and they
 * are joined in the order that one thread would have had.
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
