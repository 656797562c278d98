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

/** The problems as SARIF 2.1.0, for code scanning and editors. */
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
        Json driver = new Json()
                .put("name", "MECS")
                .put("rules", codes.stream().map(SarifReport::rule).toList());
        Json run = new Json()
                .put("tool", new Json().put("driver", driver))
                .put("columnKind", "utf16CodeUnits")
                .put(
                        "results",
                        report.problems().stream()
                                .map(problem -> result(problem, codes))
                                .toList());
        return new Json()
                .put("$schema", SCHEMA)
                .put("version", "2.1.0")
                .put("runs", List.of(run))
                .text();
    }

    private static Json rule(Code code) {
        Json rule = new Json().put("id", code);
        ErrorPage.of(code)
                .ifPresent(page -> rule.put("shortDescription", message(page.title()))
                        .put(
                                "help",
                                message("Run: java -jar mecs.jar explain " + code)
                                        .put("markdown", literal(page.markdown()))));
        return rule.put("defaultConfiguration", new Json().put("level", code.isWarning() ? "warning" : "error"));
    }

    private static Json result(Problem problem, List<Code> codes) {
        Diagnostic diagnostic = problem.diagnostic();
        Json location = new Json()
                .put("physicalLocation", problem.file().isEmpty() ? null : physical(problem))
                .put(
                        "logicalLocations",
                        diagnostic.locations().stream()
                                .filter(place -> IN_JAVA.contains(place.kind()))
                                .map(SarifReport::declaration)
                                .distinct()
                                .map(name -> new Json().put("fullyQualifiedName", name))
                                .toList());
        return new Json()
                .put("ruleId", diagnostic.code())
                .put("ruleIndex", codes.indexOf(diagnostic.code()))
                .put("level", problem.severity())
                .put("message", message(diagnostic.summary() + "\n" + diagnostic.fix()))
                .put("locations", List.of(location));
    }

    private static Json physical(Problem problem) {
        Json region = new Json()
                .put("startLine", problem.line())
                .put("startColumn", problem.column() > 0 ? problem.column() : null);
        String uri = URLEncoder.encode(problem.file(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return new Json()
                .put("artifactLocation", new Json().put("uri", uri).put("uriBaseId", "%SRCROOT%"))
                .put("region", problem.line() > 0 ? region : null);
    }

    private static String declaration(Location location) {
        return location.member().isEmpty() ? location.type() : location.type() + "." + location.member();
    }

    /** Even in plain text, a viewer would make a link of {@code [text](target)}. */
    private static Json message(String text) {
        return new Json().put("text", literal(text).replace("](", "] ("));
    }

    /** A single brace starts a placeholder. */
    private static String literal(String text) {
        return text.replace("{", "{{").replace("}", "}}");
    }
}
