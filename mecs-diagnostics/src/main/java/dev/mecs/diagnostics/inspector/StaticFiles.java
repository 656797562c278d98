package dev.mecs.diagnostics.inspector;

import dev.mecs.diagnostics.report.drawing.ContentHash;
import dev.mecs.diagnostics.text.BundledFiles;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Provides the HTML, scripts and styles of the inspector's page, each with its content security policy. */
final class StaticFiles {
    private static final Pattern NAME = Pattern.compile("[a-z]+\\.(js|css)");
    private static final Pattern STYLE = Pattern.compile("<style>(.*?)</style>", Pattern.DOTALL);

    /** The content security policy of every response but the page itself. It allows nothing. */
    static final String DENY_ALL = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** A text with its media type and its content security policy. */
    record Response(String type, String text, String policy) {}

    private final Supplier<GameDescription> gameDescription;

    StaticFiles(Supplier<GameDescription> gameDescription) {
        this.gameDescription = gameDescription;
    }

    /** Finds a file by name. The empty name is the page itself. */
    Optional<Response> find(String name) {
        if (name.isEmpty()) {
            return Optional.of(page());
        }
        String type = name.endsWith(".js") ? "text/javascript" : "text/css";
        return Optional.of(name)
                .filter(NAME.asMatchPredicate())
                .flatMap(file -> BundledFiles.find(StaticFiles.class, file))
                .map(text -> new Response(type, text, DENY_ALL));
    }

    private Response page() {
        String svg = gameDescription.get().svg();
        String styles = STYLE.matcher(svg)
                .results()
                .map(style -> " " + ContentHash.of(style.group(1)))
                .collect(Collectors.joining());
        return new Response(
                "text/html",
                BundledFiles.text(StaticFiles.class, "index.html").replace("<!-- graph -->", svg),
                DENY_ALL
                        + "; script-src 'self'; connect-src 'self'; img-src data:;"
                        + " require-trusted-types-for 'script'; style-src 'self'"
                        + styles);
    }
}
