package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a profiled tick cost, and what woke its systems. Methods go by their position in the game. */
final class Profile {
    final long[] nanos;
    final Map<Integer, List<TickReport.Cause>> causes = new HashMap<>();
    long tickNanos;

    Profile(int methods) {
        nanos = new long[methods];
    }
}
