package dev.mecs.behaviour.memory;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.testing.Jvm;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Each test also shows that a game starts in a plain JVM and prints nothing of its own. */
class ProcessMemoryTest {
    private static String probe(String question, String... flags) throws IOException, InterruptedException {
        return Jvm.current().with(flags).run(MemoryProbe.class, question);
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
