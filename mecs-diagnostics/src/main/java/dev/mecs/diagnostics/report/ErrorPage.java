package dev.mecs.diagnostics.report;

import dev.mecs.diagnostics.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A code's page of the manual, which the build bundles from {@code docs/errors}. */
public record ErrorPage(Code code, String markdown) {
    /** Empty only if the jar was built without the manual. */
    public static Optional<ErrorPage> of(Code code) {
        try (InputStream page = ErrorPage.class.getResourceAsStream("errors/" + code + ".md")) {
            return page == null
                    ? Optional.empty()
                    : Optional.of(new ErrorPage(code, new String(page.readAllBytes(), StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The page's heading, without the code. */
    public String title() {
        return markdown.lines().findFirst().orElse("").replaceFirst("^#\\s*" + code + ":?\\s*", "");
    }
}
