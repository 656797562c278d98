package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.Packet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A simulation's end of a view whose deltas may be lost. Each delta that it writes holds all that has changed since one
 * that the view has confirmed. Its memory does not grow with the wait. It is used under the simulation's guard.
 */
public final class Tap extends Subscriber {
    private static final long NONE = Long.MAX_VALUE;

    private final FrameBuffer messages = new FrameBuffer();
    private final Packet window = new Packet();
    private @Nullable DeltaWriter writer;
    private long tick;
    private float speed;
    private DeltaKind due = DeltaKind.WHOLE;
    // Two sets stand in for one per delta. A change is so repeated for one to two round trips.
    private News sinceBaseline;
    private News sinceCandidate;
    private long candidate = NONE;
    private boolean resetUnconfirmed;

    Tap(Claim claim, int typeCount) {
        super(claim);
        sinceBaseline = new News(typeCount);
        sinceCandidate = new News(typeCount);
    }

    @Override
    void publish(DeltaWriter source, DeltaKind kind, long number, float factor, FrameBuffer sent) {
        writer = source;
        tick = number;
        speed = factor;
        if (kind == DeltaKind.CHANGES) {
            News latest = source.latest(claim.player());
            sinceBaseline.addAll(latest);
            sinceCandidate.addAll(latest);
        } else {
            restart(kind == DeltaKind.RESET);
        }
        for (int at = 0; at < sent.size(); at = window.end()) {
            if (window.at(sent, at).isFor(claim.player())) {
                messages.append(sent, at, window.end());
            }
        }
    }

    @Override
    void follow(@Nullable DeltaWriter source) {
        writer = source;
    }

    /** Why there can be no more deltas, or null if there can. */
    public @Nullable String failure() {
        return writer == null ? claim.released() : null;
    }

    /**
     * Makes the next delta the whole state.
     *
     * @param reset whether the view's handles may mean other entities than they do here
     */
    public void restart(boolean reset) {
        resetUnconfirmed |= reset;
        due = resetUnconfirmed ? DeltaKind.RESET : DeltaKind.WHOLE;
        candidate = NONE;
    }

    /** Whether the next delta is the whole state. None may follow it until it is confirmed. */
    public boolean isWholeDue() {
        return due != DeltaKind.CHANGES;
    }

    /** Writes a delta, whose number is higher than any before. */
    public void write(ByteWriter out, long number) {
        Objects.requireNonNull(writer).write(out, due, tick, speed, claim.player(), sinceBaseline);
        due = DeltaKind.CHANGES;
        if (candidate == NONE) {
            candidate = number;
            sinceCandidate.clear();
        }
    }

    /** The view has that delta. */
    public void confirm(long number) {
        if (number >= candidate) {
            News spare = sinceBaseline;
            sinceBaseline = sinceCandidate;
            sinceCandidate = spare;
            candidate = NONE;
            resetUnconfirmed = false;
        }
    }

    /** What the simulation has sent to this player. The caller empties it. */
    public FrameBuffer messages() {
        return messages;
    }
}
