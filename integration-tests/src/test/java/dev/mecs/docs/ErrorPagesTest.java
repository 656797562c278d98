package dev.mecs.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link DocsTest} compiles the pages' programs. This makes sure that every code has some. */
class ErrorPagesTest {
    private static final Path FOLDER = Page.ROOT.resolve("docs/errors");

    @ParameterizedTest
    @EnumSource(Code.class)
    void aCodeHasAPageWithAMistakeItsMessageAndItsFix(Code code) throws IOException {
        Path path = FOLDER.resolve(code + ".md");
        String heading = Files.readAllLines(path).get(0);
        assertThat(heading).startsWith("# " + code + ": ");
        assertThat(Files.readString(Page.ROOT.resolve("docs/troubleshooting.md")))
                .contains("| [%s](errors/%s.md) | %s |".formatted(code, code, heading.split(": ", 2)[1]));

        List<Page.Block> blocks = Page.read(path).blocks().stream()
                .filter(block -> !block.info().equals("java shared"))
                .toList();
        assertThat(blocks.get(1).text()).startsWith("[" + code + "] ");
        assertThat(blocks.get(2).info()).isEqualTo(blocks.get(0).info());
    }
}
