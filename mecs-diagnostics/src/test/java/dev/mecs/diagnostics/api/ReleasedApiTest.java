package dev.mecs.diagnostics.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * Fails the build if a program written against the last release could break. It is in this module because the
 * annotations, the runtime and the inspector are all on its class path.
 */
class ReleasedApiTest {
    private static final Path RELEASED = Path.of("../config/released-api.txt");

    @Test
    void keepsTheApiOfTheLastRelease() throws IOException {
        Set<String> released = new TreeSet<>(Files.readAllLines(RELEASED));
        Set<String> current = PublicApi.current();

        assertThat(released).contains("dev.mecs.runtime.Simulation is interface");
        assertWithMessage("Changes that break the API in %s", RELEASED)
                .that(PublicApi.breaks(released, current))
                .isEmpty();

        // Set by tools/freeze-api.
        if (Boolean.getBoolean("mecs.freezeApi")) {
            Files.writeString(RELEASED, String.join("\n", current) + "\n");
        }
    }

    @Test
    void reportsAMemberThatWasRemovedOrChanged() {
        assertThat(breaks(Released.class, Changed.class))
                .containsExactly(
                        "removed or changed: T constructor new()",
                        "removed or changed: T method removed() returns void",
                        "removed or changed: T method parameter(int) returns void",
                        "removed or changed: T method result() returns java.util.List<String>",
                        "removed or changed: T method exception() returns void",
                        "removed or changed: T method static shared() returns void");
    }

    @Test
    void reportsANewAnnotationElementOnlyIfItHasNoDefault() {
        assertThat(breaks(Marker.class, WithElements.class)).containsExactly("new: T requires value()");
    }

    @Test
    void letsAClassThatNoProgramCanConstructBecomeAbstractAndGrow() {
        assertThat(breaks(FinalHandle.class, AbstractHandle.class)).isEmpty();
    }

    private static List<String> breaks(Class<?> released, Class<?> current) {
        return PublicApi.breaks(lines(released), lines(current));
    }

    private static Set<String> lines(Class<?> type) {
        return PublicApi.describe(type).stream().map(line -> "T " + line).collect(toSet());
    }

    public static final class Released {
        public static void shared() {}

        public void kept() {}

        public void removed() {}

        public void parameter(int value) {}

        public List<String> result() {
            return List.of();
        }

        public void exception() {}
    }

    public abstract static class Changed {
        public void shared() {}

        public void kept() {}

        public void parameter(long value) {}

        public List<Integer> result() {
            return List.of();
        }

        public void exception() throws IOException {}
    }

    public @interface Marker {}

    public @interface WithElements {
        int value();

        int optional() default 0;
    }

    public static final class FinalHandle {
        private FinalHandle() {}

        public void close() {}
    }

    public abstract static class AbstractHandle {
        protected AbstractHandle() {}

        public abstract void close();

        public abstract void added();
    }
}
