package dev.mecs.diagnostics.report.format;

import dev.mecs.diagnostics.report.Report;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes a report into a folder, in every format. The files' names are fixed, so renaming a game leaves no stale file
 * to delete.
 */
public final class ReportFiles {
    static final String PAGE = "mecs.html";

    private ReportFiles() {}

    /** Makes the folder if need be, and replaces the four files in it. */
    public static void write(Report report, Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        write(folder.resolve("mecs.sarif"), SarifReport.of(report));
        write(folder.resolve("mecs.json"), JsonReport.of(report));
        write(folder.resolve("mecs.mmd"), MermaidReport.of(report));
        write(folder.resolve(PAGE), HtmlReport.of(report));
    }

    private static void write(Path file, String text) throws IOException {
        Files.write(file, text.getBytes(StandardCharsets.UTF_8));
    }
}
