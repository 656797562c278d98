package dev.mecs.harness;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs that some tests need. */
public final class Programs {
    private Programs() {}

    /** The first of these on the PATH. Without one the test is skipped, or fails if MECS_REQUIRE_TOOLS is 1. */
    public static Path require(String purpose, String... names) {
        Optional<Path> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(bin -> Stream.of(names).map(name -> new File(bin, name)))
                .filter(File::canExecute)
                .map(File::toPath)
                .findFirst();
        if (found.isEmpty()) {
            String notice = names[0] + " is not on the PATH, so " + purpose + " is not tested.";
            assertWithMessage(notice).that(System.getenv("MECS_REQUIRE_TOOLS")).isNotEqualTo("1");
            System.err.println(notice);
            Assumptions.abort(notice);
        }
        return found.orElseThrow();
    }
}
