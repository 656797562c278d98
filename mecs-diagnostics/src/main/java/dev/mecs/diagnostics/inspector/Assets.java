package dev.mecs.diagnostics.inspector;

import dev.mecs.diagnostics.report.drawing.ContentHash;
import dev.mecs.diagnostics.text.BundledFiles;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files of the page. */
final class Assets {
    private static final Pattern NAME = Pattern.compile("[a-z]+\\.(js|css)");
    private static final Pattern STYLE = Pattern.compile("<style>(.*?)</style>", Pattern.DOTALL);

    /** What a reply may do unless it is the page: nothing. */
    static final String INERT = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** A text with its media type and its content security policy. */
    record Asset(String type, String text, String policy) {}

    private final GameChart chart;

    Assets(GameChart chart) {
        this.chart = chart;
    }

    /** The file of that name. The page itself has none. */
    Optional<Asset> find(String name) {
        if (name.isEmpty()) {
            return Optional.of(page());
        }
        String type = name.endsWith(".js") ? "text/javascript" : "text/css";
        return Optional.of(name)
                .filter(NAME.asMatchPredicate())
                .flatMap(file -> BundledFiles.find(Assets.class, file))
                .map(text -> new Asset(type, text, INERT));
    }

    private Asset page() {
        String svg = chart.svg();
        String styles = STYLE.matcher(svg)
                .results()
                .map(style -> " " + ContentHash.of(style.group(1)))
                .collect(Collectors.joining());
        return new Asset(
                "text/html",
                BundledFiles.text(Assets.class, "index.html").replace("<!-- graph -->", svg),
                INERT
                        + "; script-src 'self'; connect-src 'self'; img-src data:;"
                        + " require-trusted-types-for 'script'; style-src 'self'"
                        + styles);
    }
}
