package dev.mecs.runtime.internal.schedule.stats;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What one tick did. Methods are counted by their position in the game. */
public final class TickStatistics {
    public final int[] visited;
    public final int[] skipped;
    public final BitSet off = new BitSet();
    public final FrameBuffer sent = new FrameBuffer();
    final int[] dropped = new int[TickReport.Drop.values().length];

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

    @SuppressWarnings("EnumOrdinal") // It only indexes the counts.
    public int dropped(TickReport.Drop reason) {
        return dropped[reason.ordinal()];
    }

    public void clear() {
        Arrays.fill(visited, 0);
        Arrays.fill(skipped, 0);
        off.clear();
        sent.clear();
        Arrays.fill(dropped, 0);
        profile = null;
    }
}
