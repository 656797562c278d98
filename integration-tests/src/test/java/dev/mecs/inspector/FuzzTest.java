package dev.mecs.inspector;

import org.junit.jupiter.api.Test;

class FuzzTest {
    @Test
    void requests() throws Exception {
        try (RequestFuzzer fuzzer = new RequestFuzzer()) {
            fuzzer.runSeeded(60);
        }
    }
}
