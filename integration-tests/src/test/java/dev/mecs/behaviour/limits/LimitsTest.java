package dev.mecs.behaviour.limits;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What concerns a whole process, each in a JVM of its own. */
class LimitsTest {
    @Test
    void aFullHeapIsARefusalThatNamesIt(@TempDir Path folder) throws Exception {
        try (Simulation sim = SmallHeapProbe.builder().build()) {
            sim.edit().spawnMany(SmallHeapProbe.TOO_MANY, SmallHeapProbe.CARGO);
            sim.snapshot().writeTo(folder.resolve("large"));
        }

        assertThat(Jvm.current()
                        .with(SmallHeapProbe.HEAP, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
                        .run(SmallHeapProbe.class, folder.toString()))
                .isEqualTo("12");
    }

    @Test
    void aHundredThousandSimulationsAndViewsLeakNothing(@TempDir Path folder) throws Exception {
        // The last two flags make the JVM count exactly what is alive.
        List<Long> growth = Jvm.current()
                .with("-Xmx64m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0")
                .run(LeakProbe.class, "100000", folder.resolve("run").toString())
                .lines()
                .map(Long::valueOf)
                .toList();

        assertWithMessage("bytes on the heap, of which a leak takes at least four each time")
                .that(growth.get(0))
                .isLessThan(200_000L);
        assertWithMessage("bytes off-heap, threads and open files")
                .that(growth.subList(1, 4))
                .containsExactly(0L, 0L, 0L);
    }
}
