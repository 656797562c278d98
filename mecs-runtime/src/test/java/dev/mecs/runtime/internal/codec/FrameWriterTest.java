package dev.mecs.runtime.internal.codec;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.internal.Bytecode;
import org.junit.jupiter.api.Test;

class FrameWriterTest {
    /** Inlined, it would make most systems that issue a command too large to be inlined themselves. */
    @Test
    void beginIsTooLongForTheJitToInline() {
        assertThat(Bytecode.sizeOf(FrameWriter.class, "begin")).isGreaterThan(325);
        assertThat(Bytecode.sizeOf(SpawnWriter.class, "begin")).isGreaterThan(325);
    }
}
