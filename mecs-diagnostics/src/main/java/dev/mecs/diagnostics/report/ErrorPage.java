package dev.mecs.diagnostics.report;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.text.BundledFiles;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page of the manual that explains one error code. The build bundles the pages from {@code docs/errors}. */
public record ErrorPage(Code code, String markdown) {
    private static final URI FOLDER = URI.create("docs/errors/");

    /** A relative link, with its text and its page as groups. */
    private static final Pattern LINK = Pattern.compile("\\[([^\\[\\]]+)]\\(([\\w./-]*)(?:#[\\w-]+)?\\)");

    /** Empty only if the jar was built without the manual. */
    public static Optional<ErrorPage> of(Code code) {
        return BundledFiles.find(ErrorPage.class, "errors/" + code + ".md").map(text -> new ErrorPage(code, text));
    }

    /**
     * The page for a reader who does not have the manual beside it. A link to another page becomes that page's path.
     */
    public String withoutLinks() {
        return LINK.matcher(markdown).replaceAll(link -> {
            String page = link.group(2);
            String path = page.isEmpty() ? "" : " (`" + FOLDER.resolve(page) + "`)";
            return Matcher.quoteReplacement(link.group(1) + path);
        });
    }

    /** The page's first paragraph, on one line and without links. */
    public String summary() {
        String paragraph = markdown.split("\\R\\s*\\R", -1)[1];
        return LINK.matcher(paragraph).replaceAll("$1").replaceAll("\\s+", " ");
    }

    /** The page's heading, without the code. */
    public String title() {
        return markdown.lines().findFirst().orElse("").replaceFirst("^#\\s*" + code + ":?\\s*", "");
    }
}
