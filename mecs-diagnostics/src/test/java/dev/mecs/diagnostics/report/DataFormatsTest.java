package dev.mecs.diagnostics.report;

import static com.google.common.truth.Truth.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Finding;
import dev.mecs.diagnostics.Location;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SARIF and JSON, as another program reads them. */
class DataFormatsTest {
    @TempDir
    Path folder;

    private JsonNode read(Report report, String file) throws IOException {
        return new ObjectMapper()
                .readTree(Samples.write(report, folder).resolve(file).toFile());
    }

    private static List<?> violations(JsonNode sarif) throws IOException {
        try (InputStream official = DataFormatsTest.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                    .getSchema(official)
                    .validate(sarif);
        }
    }

    private static Report of(Problem... problems) {
        return new Report(List.of(problems), List.of(), List.of(), new Schema(List.of(), List.of(), List.of()));
    }

    private static Diagnostic mistake(Code code, String summary) {
        return new Diagnostic(code, Location.ofType("demo.Game").method("move", 0), summary, "Fix it.");
    }

    private static Report withEveryCode() {
        List<Problem> problems = new ArrayList<>();
        for (Code code : Code.values()) {
            problems.add(new Problem(mistake(code, "Placed."), "src/Game.java", 3, 1));
            problems.add(new Problem(mistake(code, "In a file."), "my art/#1 é:100%.sql", 0, 0));
            problems.add(new Problem(new Diagnostic(code, List.of(), "Nowhere.", ""), "", 0, 0));
        }
        return of(problems.toArray(Problem[]::new));
    }

    /** The properties that GitHub's documentation marks as required, but for the fingerprints that its action adds. */
    @Test
    void sarifHasWhatCodeScanningRequires() throws IOException {
        JsonNode run = read(withEveryCode(), "mecs.sarif").at("/runs/0");
        assertThat(run.at("/tool/driver/rules")).hasSize(Code.values().length);
        for (JsonNode rule : run.at("/tool/driver/rules")) {
            for (String text : List.of("/id", "/shortDescription/text", "/fullDescription/text", "/help/text")) {
                assertThat(rule.at(text).asText()).matches("[^#\\n]{7,1000}");
            }
        }
        for (JsonNode result : run.get("results")) {
            JsonNode place = result.at("/locations/0/physicalLocation");
            assertThat(place.at("/artifactLocation/uri").asText()).matches("[^/:][^:]*");
            for (String number : List.of("startLine", "startColumn", "endLine", "endColumn")) {
                assertThat(place.at("/region/" + number).asInt()).isAtLeast(1);
            }
        }
    }

    @Test
    void aRulesHelpNamesThePagesThatItWouldLinkTo() throws IOException {
        List<String> pages = read(withEveryCode(), "mecs.sarif").findValuesAsText("markdown");
        assertThat(pages.get(0)).contains("(`docs/guide.md`)");
        for (String page : pages) {
            assertThat(page).doesNotContainMatch("]\\(|https?:");
            Pattern.compile("`(docs/[^`]*)`")
                    .matcher(page)
                    .results()
                    .forEach(path -> assertThat(Files.exists(Path.of("..", path.group(1))))
                            .isTrue());
        }
    }

    @Test
    void aClassWithoutSourceIsPlacedInItsUsualFile() throws IOException {
        Diagnostic nested = new Diagnostic(Code.MECS006, Location.ofType("demo.sim.Game.Inner"), "Wrong.", "");
        assertThat(read(of(new Problem(nested, "", 0, 0)), "mecs.sarif").findValuesAsText("uri"))
                .containsExactly("demo/sim/Game.java");
    }

    @Test
    void sarifKeepsToTheOfficialSchema() throws IOException {
        for (Report report : List.of(of(), withEveryCode(), Samples.hostile())) {
            assertThat(violations(read(report, "mecs.sarif"))).isEmpty();
        }
    }

    @Test
    void theSchemaCheckCanFail() throws IOException {
        JsonNode sarif = read(Samples.hostile(), "mecs.sarif");
        ((ObjectNode) sarif.at("/runs/0/results/0/locations/0/physicalLocation/artifactLocation")).put("uri", "a b");
        assertThat(violations(sarif)).hasSize(1);
    }

    @Test
    void aResultHasItsRuleLevelAndPlace() throws IOException {
        JsonNode run = read(
                        of(
                                new Problem(mistake(Code.MECS010, "Unused."), "A.java", 1, 1),
                                new Problem(
                                        mistake(Code.MECS001, "record A() {} and a[i](b)"), "my src/B+.java", 7, 5)),
                        "mecs.sarif")
                .at("/runs/0");
        JsonNode error = run.at("/results/0");
        assertThat(error.get("level").asText()).isEqualTo("error");
        assertThat(error.at("/message/text").asText()).isEqualTo("record A() {{}} and a[i] (b)\nFix it.");
        assertThat(error.at("/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .isEqualTo("my%20src/B%2B.java");
        assertThat(error.at("/locations/0/physicalLocation/region").toString())
                .isEqualTo("{\"startLine\":7,\"startColumn\":5,\"endLine\":7,\"endColumn\":6}");
        assertThat(error.at("/locations/0/logicalLocations/0/fullyQualifiedName")
                        .asText())
                .isEqualTo("demo.Game.move");
        assertThat(run.at("/tool/driver/rules/0/shortDescription/text").asText())
                .isEqualTo("Two systems write one type");
        JsonNode warning = run.at("/results/1");
        assertThat(warning.get("level").asText()).isEqualTo("warning");
        assertThat(run.at("/tool/driver/rules/" + warning.get("ruleIndex") + "/id")
                        .asText())
                .isEqualTo("MECS010");
    }

    @Test
    void jsonNamesConflictsAndCyclesAndThenGivesNoOrder() throws IOException {
        JsonNode graph = read(Samples.report(Samples.game("Game", Samples.five())), "mecs.json")
                .at("/games/0/graph");
        assertThat(graph.get("conflicts").toString())
                .isEqualTo("[{\"type\":\"demo.Health\",\"writers\":[\"demo.Game.burn\",\"demo.Game.heal\"]}]");
        assertThat(graph.at("/cycles/0").findValuesAsText("type"))
                .containsExactly("demo.Position", "demo.Velocity")
                .inOrder();
        assertThat(graph.get("edges")).hasSize(4);
        assertThat(graph.has("order")).isFalse();
    }

    @Test
    void anyTextSurvivesJson() throws IOException {
        String text = Samples.HOSTILE + "\0\r\n\t\u007f\ud83d\ude00\ud800";
        JsonNode json = read(of(new Problem(mistake(Code.MECS006, text), "", 0, 0)), "mecs.json");
        assertThat(json.at("/problems/0/summary").asText()).isEqualTo(text);
    }

    @Test
    void aFileIsNamedFromItsRepositoryOrElseFromBesideTheReports() throws IOException {
        URI source = folder.resolve("my game/src/Game.java").toUri();
        Path reports = folder.resolve("my game/target/mecs");
        assertThat(fileOf(source, reports)).isEqualTo("src/Game.java");
        Files.createDirectory(folder.resolve(".git"));
        assertThat(fileOf(source, reports)).isEqualTo("my game/src/Game.java");
        assertThat(fileOf(URI.create("mem:///demo/Game.java"), reports)).isEqualTo("demo/Game.java");
        assertThat(fileOf(URI.create("jar:file:/lib/a.jar!/demo/Game.java"), reports))
                .isEqualTo("demo/Game.java");
        assertThat(fileOf(null, reports)).isEmpty();
    }

    private static String fileOf(URI file, Path reports) {
        return Problem.of(new Finding(mistake(Code.MECS006, "Wrong."), file, 1, 1), reports)
                .file();
    }
}
