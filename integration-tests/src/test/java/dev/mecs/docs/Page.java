package dev.mecs.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page, as its fenced blocks. */
record Page(Path path, List<Block> blocks) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern PART =
            Pattern.compile("^#+ ([^\n]*)|^```([^\n]*)\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

    /** A block, with the words after its opening fence and the heading above it. */
    record Block(String heading, String info, String text) {}

    /** The pages at the top and everything under docs, so that no page can be forgotten. */
    static List<Page> all() throws IOException {
        List<Page> pages =
                new ArrayList<>(List.of(read(ROOT.resolve("README.md")), read(ROOT.resolve("CONTRIBUTING.md"))));
        try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(read(file));
            }
        }
        return pages;
    }

    static Page read(Path path) throws IOException {
        List<Block> blocks = new ArrayList<>();
        String heading = "";
        for (Matcher part = PART.matcher(Files.readString(path).replace("\r\n", "\n")); part.find(); ) {
            if (part.group(1) != null) {
                heading = part.group(1);
            } else {
                blocks.add(new Block(heading, part.group(2), part.group(3)));
            }
        }
        return new Page(path, blocks);
    }
}
