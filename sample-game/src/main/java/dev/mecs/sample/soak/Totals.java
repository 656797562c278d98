package dev.mecs.sample.soak;

import dev.mecs.runtime.net.ServerStats;
import java.time.Duration;

/** The counters of a soak test at one moment, or the difference between two moments. */
record Totals(
        long nanos,
        long cpuNanos,
        long ticks,
        long lateTicks,
        long overruns,
        long bytesSent,
        long bytesReceived,
        long lostDatagrams) {
    static Totals now(ServerStats stats) {
        long cpu = ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
        return new Totals(
                System.nanoTime(),
                cpu,
                stats.ticks(),
                stats.lateTicks(),
                stats.overruns(),
                stats.bytesSent(),
                stats.bytesReceived(),
                stats.lostDatagrams());
    }

    Totals plus(Totals other) {
        return add(other, 1);
    }

    Totals minus(Totals other) {
        return add(other, -1);
    }

    private Totals add(Totals other, int sign) {
        return new Totals(
                nanos + sign * other.nanos,
                cpuNanos + sign * other.cpuNanos,
                ticks + sign * other.ticks,
                lateTicks + sign * other.lateTicks,
                overruns + sign * other.overruns,
                bytesSent + sign * other.bytesSent,
                bytesReceived + sign * other.bytesReceived,
                lostDatagrams + sign * other.lostDatagrams);
    }

    double seconds() {
        return nanos / 1e9;
    }
}
