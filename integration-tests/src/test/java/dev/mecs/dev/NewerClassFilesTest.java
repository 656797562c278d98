package dev.mecs.dev;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.processor.dev.classes.ClassSet;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Dev mode compiles for the JDK that it runs on, which may be newer than the library that reads its class files. */
class NewerClassFilesTest {
    private static final int MAJOR_VERSION = 7;
    private static final byte FUTURE = 99;

    @Test
    void aClassOfAFutureJdkIsReadAndKeepsItsVersion() throws IOException {
        byte[] bytes;
        try (InputStream in = getClass().getResourceAsStream("NewerClassFilesTest.class")) {
            bytes = in.readAllBytes();
        }
        bytes[MAJOR_VERSION] = FUTURE;

        ClassSet classes = ClassSet.EMPTY.with(Map.of("Any", bytes));

        assertThat(classes.opened("Any")[MAJOR_VERSION]).isEqualTo(FUTURE);
    }
}
