package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.mecs.testing.Build;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is built, and how it plays, depends on the declarations alone. */
class ReproducibilityTest {
    @TempDir
    Path folder;

    @Test
    void everyAnnotationCompilesWithoutAWarning() {
        Compilation compilation = Build.javac().compile(Kitchen.sources(0));

        assertThat(compilation).succeeded();
        assertThat(compilation.diagnostics()).isEmpty();
    }

    @Test
    void outputIsTheSameInAnyFolderZoneLocaleAndOrderOfFiles() throws Exception {
        List<String> zones = List.of("UTC", "Pacific/Kiritimati", "America/St_Johns", "Asia/Kathmandu", "Etc/GMT+12");
        // Turkish has its own upper case of i, and Egyptian Arabic and Thai their own digits.
        List<String> locales = List.of("en-US", "tr-TR", "ar-EG", "th-TH-u-nu-thai", "de-DE");
        List<JavaFileObject> sources = new ArrayList<>(Kitchen.sources(0));
        List<Map<String, String>> outputs = new ArrayList<>();
        TimeZone zone = TimeZone.getDefault();
        Locale locale = Locale.getDefault();
        try {
            for (int build = 0; build < zones.size(); build++) {
                TimeZone.setDefault(TimeZone.getTimeZone(zones.get(build)));
                Locale.setDefault(Locale.forLanguageTag(locales.get(build)));
                Collections.shuffle(sources, new Random(build));
                outputs.add(new Project(folder.resolve("build " + build))
                        .compile(sources)
                        .output());
            }
        } finally {
            TimeZone.setDefault(zone);
            Locale.setDefault(locale);
        }

        Map<String, String> first = outputs.get(0);
        assertThat(first)
                .containsKey(Path.of("generated/kitchen/KitchenRegistry.java").toString());
        for (Map<String, String> output : outputs) {
            assertThat(output.keySet()).isEqualTo(first.keySet());
            output.forEach((file, bytes) -> assertWithMessage(file).that(bytes).isEqualTo(first.get(file)));
        }
    }

    @Test
    void shuffledMembersPlayTheSame() throws Exception {
        Outcome first = play(Kitchen.sources(1));

        assertThat(first.entities()).isGreaterThan(10);
        assertThat(play(Kitchen.sources(2))).isEqualTo(first);
        assertThat(play(Kitchen.sources(3))).isEqualTo(first);
    }

    @Test
    void anUnrelatedSystemAndTypeChangeNothing() throws Exception {
        Outcome plain = play(Kitchen.sources(1));
        Outcome extended = play(Kitchen.sources(
                1,
                "@Component record Apron(int stains) {}",
                "@EcsSystem static void air(ApronWriter apron, Rng rng) { apron.stains(rng.nextInt()); }"));

        assertThat(extended.checksum()).isEqualTo(plain.checksum());
        assertThat(extended.systems())
                .containsAtLeastElementsIn(plain.systems())
                .inOrder();
    }

    private Outcome play(List<JavaFileObject> sources) throws Exception {
        return Outcome.of(Build.javac().compile(sources), Kitchen.GAME);
    }
}
