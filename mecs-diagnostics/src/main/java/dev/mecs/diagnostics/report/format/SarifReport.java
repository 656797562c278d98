package dev.mecs.diagnostics.report.format;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.report.ErrorPage;
import dev.mecs.diagnostics.report.Problem;
import dev.mecs.diagnostics.report.Report;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Writes a report's problems as SARIF 2.1.0, for code scanning and editors. */
final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private static final Set<Location.Kind> IN_JAVA =
            EnumSet.of(Location.Kind.TYPE, Location.Kind.FIELD, Location.Kind.METHOD);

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
                        .put(
                                "help",
                                message("Run: java -jar mecs.jar explain " + code)
                                        .put("markdown", literal(page.markdown()))));
        return rule.put("defaultConfiguration", new JsonObject().put("level", code.isWarning() ? "warning" : "error"));
    }

    private static JsonObject result(Problem problem, List<Code> codes) {
        Diagnostic diagnostic = problem.diagnostic();
        JsonObject location = new JsonObject()
                .put("physicalLocation", problem.file().isEmpty() ? null : physical(problem))
                .put(
                        "logicalLocations",
                        diagnostic.locations().stream()
                                .filter(place -> IN_JAVA.contains(place.kind()))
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

    private static JsonObject physical(Problem problem) {
        JsonObject region = new JsonObject()
                .put("startLine", problem.line())
                .put("startColumn", problem.column() > 0 ? problem.column() : null);
        String uri = URLEncoder.encode(problem.file(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return new JsonObject()
                .put("artifactLocation", new JsonObject().put("uri", uri).put("uriBaseId", "%SRCROOT%"))
                .put("region", problem.line() > 0 ? region : null);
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
