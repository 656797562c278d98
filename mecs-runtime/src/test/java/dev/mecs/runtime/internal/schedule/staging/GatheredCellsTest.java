package dev.mecs.runtime.internal.schedule.staging;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.internal.Bytecode;
import org.junit.jupiter.api.Test;

class GatheredCellsTest {
    /** Inlined, they could be where the JIT reaches its limit for one compilation, and keep calls in their loops. */
    @Test
    void loadAndStoreAreTooLongForTheJitToInline() {
        assertThat(Bytecode.sizeOf(GatheredCells.class, "load")).isGreaterThan(325);
        assertThat(Bytecode.sizeOf(GatheredCells.class, "store")).isGreaterThan(325);
    }
}
