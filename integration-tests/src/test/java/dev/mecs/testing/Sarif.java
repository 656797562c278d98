package dev.mecs.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the SARIF file of a build. */
public final class Sarif {
    private static final Pattern PLACE = Pattern.compile("(?s)\"uri\": \"([^\"]*)\".*?\"startLine\": (\\d+)");

    private Sarif() {}

    /** The file and line of each result in a folder of reports, as in "src/Game.java:7". */
    public static List<String> places(Path reports) throws IOException {
        return PLACE.matcher(Files.readString(reports.resolve("mecs.sarif")))
                .results()
                .map(place -> place.group(1) + ":" + place.group(2))
                .toList();
    }
}
