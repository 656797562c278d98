package dev.mecs.runtime.internal.schedule.stats;

import dev.mecs.runtime.TickReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a profiled tick cost, what woke its systems, and which messages it dropped. Methods go by their position in the
 * game.
 */
public final class TickProfile {
    public final long[] nanos;
    public final Map<Integer, List<TickReport.Cause>> causes = new HashMap<>();
    public final DroppedMessages dropped = new DroppedMessages();
    public long tickNanos;

    public TickProfile(int methods) {
        nanos = new long[methods];
    }
}
