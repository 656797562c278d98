package dev.mecs.diagnostics.report;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.text.BundledFiles;
import java.util.Optional;

/** The page of the manual that explains one error code. The build bundles the pages from {@code docs/errors}. */
public record ErrorPage(Code code, String markdown) {
    /** Empty only if the jar was built without the manual. */
    public static Optional<ErrorPage> of(Code code) {
        return BundledFiles.find(ErrorPage.class, "errors/" + code + ".md").map(text -> new ErrorPage(code, text));
    }

    /** The page's heading, without the code. */
    public String title() {
        return markdown.lines().findFirst().orElse("").replaceFirst("^#\\s*" + code + ":?\\s*", "");
    }
}
