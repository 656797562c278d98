package dev.mecs.docs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Every link to a file of this project, or to a heading in one, leads somewhere. */
class LinksTest {
    private static final Pattern LINK = Pattern.compile("]\\(([^):#]*)(?:#([^)]*))?\\)");
    private static final Pattern MENTION = Pattern.compile("\\b(docs/[\\w/]+\\.md)(?:#([\\w-]+))?");

    @Test
    void everyLinkInMarkdownResolves() throws IOException {
        for (Path page : files("md")) {
            for (Matcher link = LINK.matcher(prose(page)); link.find(); ) {
                assertResolves(page, link, link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)));
            }
        }
    }

    @Test
    void everyPageThatAMessageOrACommentNamesExists() throws IOException {
        for (Path source : files("java|xml|yaml|gradle|js|html|sql")) {
            for (Matcher mention = MENTION.matcher(Files.readString(source)); mention.find(); ) {
                assertResolves(source, mention, Page.ROOT.resolve(mention.group(1)));
            }
        }
    }

    @Test
    void theReadmeListsEveryPageOfTheManual() throws IOException {
        String readme = Files.readString(Page.ROOT.resolve("README.md"));
        for (Path page : files("md")) {
            if (page.getParent().equals(Page.ROOT.resolve("docs"))) {
                assertThat(readme).contains("](docs/" + page.getFileName() + ")");
            }
        }
    }

    private static void assertResolves(Path source, Matcher link, Path target) throws IOException {
        String where = link.group() + " in " + source;
        assertWithMessage(where).that(Files.exists(target)).isTrue();
        if (link.group(2) != null) {
            assertWithMessage(where).that(anchors(target)).contains(link.group(2));
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return prose(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceFirst("#+ ", "")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** A page without its fenced blocks. */
    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?ms)^```.*?^```", "");
    }

    /** The project's files with one of these extensions, outside hidden folders and the build's output. */
    private static List<Path> files(String extensions) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(Page.ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                boolean skipped = !folder.equals(Page.ROOT)
                        && folder.getFileName().toString().matches("target|\\..*");
                return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.getFileName().toString().matches(".*\\.(" + extensions + ")")) files.add(file);
                return FileVisitResult.CONTINUE;
            }
        });
        assertThat(files).isNotEmpty();
        return files;
    }
}
