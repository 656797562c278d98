package dev.mecs.diagnostics.report;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Finding;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A {@link Finding} as a report shows it. Its path is relative, so a report does not depend on where the project was
 * built.
 *
 * @param file with forward slashes, or empty if it is not known
 * @param line from 1, or 0 if it is not known
 * @param column from 1, or 0 if it is not known
 */
public record Problem(Diagnostic diagnostic, String file, int line, int column) {
    static final Comparator<Problem> ORDER = Comparator.comparing(Problem::isWarning)
            .thenComparing(Problem::file)
            .thenComparingInt(Problem::line)
            .thenComparingInt(Problem::column)
            .thenComparing(problem -> problem.diagnostic().text());

    /**
     * Names the file from the root of its Git repository, as code scanning needs. Outside of one, the root is the
     * deepest folder that holds both the file and the reports.
     */
    public static Problem of(Finding finding, Path reportFolder) {
        URI file = finding.file();
        return new Problem(
                finding.diagnostic(),
                file == null ? "" : relative(file, reportFolder),
                finding.line(),
                finding.column());
    }

    private static String relative(URI uri, Path reportFolder) {
        if (!"file".equals(uri.getScheme()) || uri.isOpaque()) {
            // A source in memory or in a jar.
            return Objects.requireNonNullElse(uri.getPath(), uri.getSchemeSpecificPart())
                    .replaceFirst("^(.*!)?/+", "");
        }
        Path file = new File(uri.getPath()).toPath().normalize();
        Path reports = reportFolder.toAbsolutePath().normalize();
        Path root = ancestors(file)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .or(() -> ancestors(file).filter(reports::startsWith).findFirst())
                .orElse(file.getRoot());
        return (root == null ? file : root.relativize(file)).toString().replace(File.separatorChar, '/');
    }

    private static Stream<Path> ancestors(Path file) {
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent);
    }

    public boolean isWarning() {
        return diagnostic.code().isWarning();
    }

    /** "error" or "warning". */
    public String severity() {
        return isWarning() ? "warning" : "error";
    }
}
