package dev.mecs.diagnostics.report.format;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.report.ErrorPage;
import dev.mecs.diagnostics.report.Problem;
import dev.mecs.diagnostics.report.Report;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Writes a report's problems as SARIF 2.1.0, for code scanning and editors. GitHub requires more than the standard
 * does: three descriptions of each rule, and a file and a whole region for each result. It also wants fingerprints, but
 * its upload action computes those from the sources.
 */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private SarifReport() {}

    static String of(Report report) {
        List<Code> codes = report.problems().stream()
                .map(problem -> problem.diagnostic().code())
                .distinct()
                .sorted()
                .toList();
        JsonObject driver = new JsonObject()
                .put("name", "MECS")
                .put("rules", codes.stream().map(SarifReport::rule).toList());
        JsonObject run = new JsonObject()
                .put("tool", new JsonObject().put("driver", driver))
                .put("columnKind", "utf16CodeUnits")
                .put(
                        "results",
                        report.problems().stream()
                                .map(problem -> result(problem, codes))
                                .toList());
        return new JsonObject()
                .put("$schema", SCHEMA)
                .put("version", "2.1.0")
                .put("runs", List.of(run))
                .text();
    }

    private static JsonObject rule(Code code) {
        JsonObject rule = new JsonObject().put("id", code);
        ErrorPage.of(code)
                .ifPresent(page -> rule.put("shortDescription", message(page.title()))
                        .put("fullDescription", message(page.summary()))
                        .put(
                                "help",
                                message(page.summary() + " For more, run: java -jar mecs.jar explain " + code)
                                        .put("markdown", literal(page.withoutLinks()))));
        return rule.put("defaultConfiguration", new JsonObject().put("level", code.isWarning() ? "warning" : "error"));
    }

    private static JsonObject result(Problem problem, List<Code> codes) {
        Diagnostic diagnostic = problem.diagnostic();
        JsonObject location = new JsonObject()
                .put("physicalLocation", physical(problem))
                .put(
                        "logicalLocations",
                        diagnostic.locations().stream()
                                .filter(Location::isInJava)
                                .map(SarifReport::declaration)
                                .distinct()
                                .map(name -> new JsonObject().put("fullyQualifiedName", name))
                                .toList());
        return new JsonObject()
                .put("ruleId", diagnostic.code())
                .put("ruleIndex", codes.indexOf(diagnostic.code()))
                .put("level", problem.severity())
                .put("message", message(diagnostic.summary() + "\n" + diagnostic.fix()))
                .put("locations", List.of(location));
    }

    /** A problem with a whole file, or with a binary one, is placed at its start. */
    private static JsonObject physical(Problem problem) {
        int line = Math.max(problem.line(), 1);
        int column = Math.max(problem.column(), 1);
        JsonObject region = new JsonObject()
                .put("startLine", line)
                .put("startColumn", column)
                .put("endLine", line)
                .put("endColumn", column + 1);
        String file = problem.file().isEmpty() ? usualFileOf(problem.diagnostic()) : problem.file();
        String uri = URLEncoder.encode(file, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return new JsonObject()
                .put("artifactLocation", new JsonObject().put("uri", uri).put("uriBaseId", "%SRCROOT%"))
                .put("region", region);
    }

    /**
     * The path that Java's conventions give a class whose source this build did not have, as an incremental one may
     * not. A mistake in an option is in no file, so it is placed on the report's own page.
     */
    private static String usualFileOf(Diagnostic diagnostic) {
        return diagnostic.locations().stream()
                .findFirst()
                .map(location -> location.type()
                                .replaceFirst("(\\b\\p{Lu}[^.]*)\\..*", "$1")
                                .replace('.', '/') + ".java")
                .orElse(ReportFiles.PAGE);
    }

    private static String declaration(Location location) {
        return location.member().isEmpty() ? location.type() : location.type() + "." + location.member();
    }

    /** Even in plain text, a viewer would make a link of {@code [text](target)}. */
    private static JsonObject message(String text) {
        return new JsonObject().put("text", literal(text).replace("](", "] ("));
    }

    /** Doubles braces, because in SARIF a single one starts a placeholder. */
    private static String literal(String text) {
        return text.replace("{", "{{").replace("}", "}}");
    }
}
