package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.Owner;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.MomentBits;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.ComponentFactory;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Who sent the input that is being interpreted, and which moment its screen showed. A {@link SeenReader} finds values
 * by it. All that it decides follows from the state and the input's frame, so a replay decides the same.
 */
public final class Viewpoint {
    final Store store;

    /** The last finished tick, from which the history is counted. */
    long lastTick;

    /** The moment that the sender claims, in two parts. */
    long seenTick;

    long seenBits;

    /** Differs for each input, or batch of inputs that share a moment. */
    long version;

    private final ColumnSet owner;
    private final ColumnSet[] predictedByEveryone;
    private @Nullable History history;
    private @Nullable LongPredicate runsAhead;
    private int sender;
    private boolean open;
    private long clampedVersion;
    private int clamped;

    /** The history is null in a predicted world, which {@link #borrow} gives one. */
    public Viewpoint(Store store, @Nullable History history) {
        this.store = store;
        this.history = history;
        owner = store.columnSets().values(store.typeRegistry().component(Owner.class));
        predictedByEveryone = store.typeRegistry().game().prediction().everyone().stream()
                .map(type -> store.columnSets().values((ComponentFactory<?>) type))
                .toArray(ColumnSet[]::new);
    }

    /**
     * Has a predicted world read the ticks that its client has been sent. The entities that it runs ahead have no
     * history there, and give their present values.
     */
    public void borrow(History confirmed, LongPredicate predicted) {
        history = confirmed;
        runsAhead = predicted;
    }

    /** Begins an input. One that claims no moment, like the host's, saw the last finished tick. */
    public void open(FrameRef input, long finishedTick) {
        boolean claims = input.kind() == FrameKind.MESSAGE_SEEN;
        lastTick = finishedTick;
        seenTick = claims ? input.operand() : finishedTick;
        seenBits = claims ? input.momentBits() : MomentBits.PLAIN;
        sender = input.player();
        version++;
        open = true;
    }

    /** Ends a run of inputs, and returns how many of them had a read that was clamped. */
    public int close() {
        int count = clamped;
        clamped = 0;
        open = false;
        return count;
    }

    void noteClamped() {
        if (clampedVersion != version) clamped++;
        clampedVersion = version;
    }

    /** Whether an input is being interpreted. */
    public boolean isOpen() {
        return open;
    }

    public long version() {
        return version;
    }

    History history() {
        return Objects.requireNonNull(history);
    }

    /** Whether this is a predicted world, and it runs that entity ahead. */
    boolean runsAhead(long entity) {
        return runsAhead != null && runsAhead.test(entity);
    }

    /** Whether the sender showed an entity ahead of the server, because of its owner, a component or an ancestor. */
    boolean wasShownAhead(long entity) {
        if (MomentBits.ticksAhead(seenBits) == 0) return false;
        for (long at = entity; at != 0; at = store.parentOf(at)) {
            int location = store.entities().locate(at);
            if (location < 0) return false;
            if (sender != 0 && store.firstCell(at, owner) == sender) return true;
            for (ColumnSet component : predictedByEveryone) {
                if (component.isAt(location)) return true;
            }
        }
        return false;
    }
}
