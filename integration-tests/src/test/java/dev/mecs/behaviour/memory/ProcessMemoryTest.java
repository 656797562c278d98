package dev.mecs.behaviour.memory;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.mecs.testing.Jvm;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Each test also shows that a game starts in a plain JVM and prints nothing of its own. */
class ProcessMemoryTest {
    private static String probe(String question, String... flags) throws IOException, InterruptedException {
        return Jvm.current().with(flags).run(MemoryProbe.class, question);
    }

    /** These flags make the JVM count exactly what is alive. */
    private static long bytesOfEach(int simulations, int entities) throws IOException, InterruptedException {
        return Long.parseLong(Jvm.current()
                .with("-XX:+UseSerialGC", "-XX:-UseTLAB", "-XX:MarkSweepDeadRatio=0")
                .run(MemoryProbe.class, "weigh", Integer.toString(simulations), Integer.toString(entities)));
    }

    @Test
    void anEntityCostsAtMost16BytesAboveItsData() throws Exception {
        assertThat(bytesOfEach(1, 200_000) / 200_000.0 - 4 * Float.BYTES).isIn(Range.closed(8.0, 16.0));
    }

    @Test
    void aSimulationOf100EntitiesTakesAtMost64KiB() throws Exception {
        assertThat(bytesOfEach(100, 100)).isIn(Range.closed(1_600L, 64L * 1024));
    }

    @Test
    void emptyPagesAreFreedWithinTwoTicks() throws Exception {
        assertThat(Long.parseLong(probe("shrink"))).isLessThan(MemoryProbe.ENTITIES);
    }

    @Test
    void closeFreesEverything() throws Exception {
        assertThat(probe("close")).isEqualTo("0");
    }

    @Test
    void losingTheLastReferenceFreesEverything() throws Exception {
        assertThat(probe("forget")).isEqualTo("0");
    }

    @Test
    void aHeldAccessorKeepsItsSimulationsMemory() throws Exception {
        assertThat(probe("hold")).isEqualTo("3.0");
    }

    /** Without the JIT, so that the result does not depend on when it removes the few objects of each page. */
    @Test
    void aSteadyTickAllocatesNothingPerEntity() throws Exception {
        assertThat(Long.parseLong(probe("allocate", "-Xint"))).isLessThan(MemoryProbe.ENTITIES);
    }
}
