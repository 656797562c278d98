package dev.mecs.runtime.internal.query;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.internal.Bytecode;
import org.junit.jupiter.api.Test;

class QuerySearcherTest {
    /** Inlined, they would make a search's iterator too large to be inlined itself, and so be allocated. */
    @Test
    void findAndSeekAreTooLongForTheJitToInline() {
        assertThat(Bytecode.sizeOf(QuerySearcher.class, "find")).isGreaterThan(325);
        assertThat(Bytecode.sizeOf(QuerySearcher.class, "seek")).isGreaterThan(325);
    }
}
