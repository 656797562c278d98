package dev.mecs.behaviour.garbage;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.garbage.search.Shoal;
import dev.mecs.testing.Jvm;
import org.junit.jupiter.api.Test;

class GarbageTest {
    /** The flag makes the program wait for the JIT, so that the result does not depend on timing. */
    @Test
    void aSteadyTickWithMessagesCommandsAndLookupsAllocatesNothing() throws Exception {
        assertThat(Jvm.current().with("-Xbatch").run(BusyGame.class)).isEqualTo("0");
    }

    @Test
    void searchesAllocateNothing() throws Exception {
        assertThat(Jvm.current().with("-Xbatch").run(Shoal.class)).isEqualTo("0");
    }
}
