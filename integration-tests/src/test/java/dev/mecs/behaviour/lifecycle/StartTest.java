package dev.mecs.behaviour.lifecycle;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.testing.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Most of a small game's start is spent on loading classes, and their number can be tested where a time cannot. */
class StartTest {
    private static final int MOST_CLASSES = 205;

    @ParameterizedTest
    @MethodSource("dev.mecs.testing.Jvm#installed")
    void theFirstTickLoadsFewClasses(Jvm jvm, @TempDir Path folder) throws Exception {
        Path log = folder.resolve("classes");
        assertThat(jvm.with("-Xlog:class+load:file=\"" + log + "\":none").run(FirstTickGame.class))
                .isEqualTo("2");

        List<String> loaded = Files.readAllLines(log).stream()
                .map(line -> line.split(" ", -1)[0])
                .toList();
        List<String> ofRuntime = loaded.stream()
                .filter(name -> name.startsWith("dev.mecs.runtime."))
                .toList();
        assertThat(ofRuntime).contains("dev.mecs.runtime.Simulation");
        assertWithMessage("%s", ofRuntime).that(ofRuntime.size()).isAtMost(MOST_CLASSES);
        assertThat(loaded).doesNotContain("java.util.stream.AbstractPipeline");
    }
}
