package dev.mecs.runtime.internal.schedule.stats;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What one tick did. Methods are counted by their position in the game. */
public final class TickStatistics {
    public final int[] visited;
    public final int[] skipped;
    public int clampedInputs;
    public final BitSet off = new BitSet();
    public final FrameBuffer sent = new FrameBuffer();
    final int[] dropped = new int[TickReport.Drop.values().length];

    /** False for what start-up or a restore leaves. */
    public boolean ticked;

    @Nullable
    public TickProfile profile;

    public TickStatistics(int methods) {
        visited = new int[methods];
        skipped = new int[methods];
    }

    @SuppressWarnings("EnumOrdinal") // It only indexes the counts.
    public void drop(TickReport.Drop reason, int count) {
        dropped[reason.ordinal()] += count;
    }

    /** Counts one message. A profiled tick also notes which it was. */
    public void drop(TickReport.Drop reason, FrameRef message) {
        drop(reason, 1);
        if (profile != null) profile.dropped.add(reason, message);
    }

    @SuppressWarnings("EnumOrdinal") // It only indexes the counts.
    public int dropped(TickReport.Drop reason) {
        return dropped[reason.ordinal()];
    }

    public void clear() {
        Arrays.fill(visited, 0);
        Arrays.fill(skipped, 0);
        clampedInputs = 0;
        off.clear();
        sent.clear();
        Arrays.fill(dropped, 0);
        ticked = false;
        profile = null;
    }
}
