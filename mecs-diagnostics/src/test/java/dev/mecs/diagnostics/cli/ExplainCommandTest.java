package dev.mecs.diagnostics.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainCommandTest {
    static String page(String code) throws IOException {
        return Files.readString(Path.of("../docs/errors", code + ".md"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MECS002", "mecs002", "Mecs2", "2", "002", "[MECS002]", " 2 "})
    void aCodeIsReadAsPeopleTypeIt(String code) throws IOException {
        assertThat(Run.of("explain", code)).isEqualTo(new Run(0, page("MECS002"), ""));
    }

    @Test
    void withoutACodeAllAreListed() {
        Run run = Run.of("explain");
        assertThat(run.err()).isEmpty();
        assertThat(run.out()).startsWith("MECS001  error    Two systems write one type\n");
        assertThat(run.out()).contains("\nMECS010  warning  ");
        assertThat(run.out().lines().count()).isEqualTo(Code.values().length);
    }
}
