package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one tick did. Methods are counted by their position in the game. */
final class Tally {
    final int[] visited;
    final int[] skipped;
    final FrameBuffer sent = new FrameBuffer();
    final int[] dropped = new int[TickReport.Drop.values().length];

    @Nullable
    Profile profile;

    Tally(int methods) {
        visited = new int[methods];
        skipped = new int[methods];
    }

    @SuppressWarnings("EnumOrdinal") // It only indexes the counts.
    void drop(TickReport.Drop reason, int count) {
        dropped[reason.ordinal()] += count;
    }

    void clear() {
        Arrays.fill(visited, 0);
        Arrays.fill(skipped, 0);
        sent.clear();
        Arrays.fill(dropped, 0);
        profile = null;
    }
}
