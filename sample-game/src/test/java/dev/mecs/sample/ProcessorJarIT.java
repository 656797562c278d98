package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The shaded processor, which every user's compiler loads, carries nothing of the tools. */
class ProcessorJarIT {
    @Test
    void itHoldsOnlyTheProcessorAndWhatThatNeeds() throws Exception {
        Path jar = Path.of(Class.forName("dev.mecs.processor.MecsProcessor")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<String> classes = zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .toList();

            assertThat(classes).contains("dev/mecs/processor/shaded/diagnostics/Code.class");
            assertThat(classes.stream()
                            .filter(name -> !name.startsWith("dev/mecs/processor/"))
                            .toList())
                    .isEmpty();
            assertThat(classes.stream()
                            .filter(name -> name.matches(".*/diagnostics/(cli|json)/.*"))
                            .toList())
                    .isEmpty();
        }
    }
}
