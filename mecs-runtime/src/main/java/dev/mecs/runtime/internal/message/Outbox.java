package dev.mecs.runtime.internal.message;

import dev.mecs.runtime.internal.codec.FrameBuffer;

/**
 * What game code has emitted, in order.
 *
 * @param queued commands and loopbacks, for the next tick
 * @param sent messages that leave the simulation
 */
public record Outbox(FrameBuffer queued, FrameBuffer sent) {
    public Outbox() {
        this(new FrameBuffer(), new FrameBuffer());
    }

    public void moveTo(Outbox target) {
        target.queued.append(queued);
        target.sent.append(sent);
        queued.clear();
        sent.clear();
    }

    public boolean sameAs(Outbox other) {
        return queued.sameAs(other.queued) && sent.sameAs(other.sent);
    }
}
