package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.diagnostics.json.JsonPlayer;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.sample.platformer.PlatformerSetup;
import dev.mecs.sample.platformer.level.LevelParser;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link JsonPlayer}, turn by turn, so that every run is the same. */
class JsonPlayerTest {
    /** The coin is entity 0, and then come the player, its hero and the gun. */
    private static final String HALL = "........\nS..o...X\n########";

    private static final String RUN = "{\"Steer\": {\"hero\": \"2v1\", \"run\": \"RIGHT\"}}";

    @Test
    void theFirstLinesTellANewcomerWhoItIsAndWhatItMaySend() throws Exception {
        List<String> lines = play("");

        assertThat(lines).hasSize(3);
        assertThat(lines.get(0)).contains("\"player\":1,");
        assertThat(lines.get(0)).contains("{\"name\":\"Steer\",\"fields\":[{\"name\":\"hero\",\"type\":\"entity\"},");
        assertThat(lines.get(0)).contains("{\"enum\":[\"NONE\",\"LEFT\",\"RIGHT\"]}");
        assertThat(lines.get(0)).contains("\"mustOwn\":\"hero\"");
        assertThat(lines.get(0)).doesNotContain("Damage");
        assertThat(lines.get(1)).startsWith("{\"tick\":1,\"singletons\":{\"Checkpoint\":");
        assertThat(lines.get(1)).contains("{\"@id\":\"2v1\",\"Owner\":{\"player\":1},");
        assertThat(lines.get(1)).contains("\"Controls\":");
        assertThat(lines.get(1)).doesNotContain("\"Loot\":");
        assertThat(lines.get(2)).isEqualTo("{\"end\":\"The input has ended.\"}");
    }

    @Test
    void aProgramWinsAndHearsOfEachMessageOnce() throws Exception {
        List<String> lines = play(RUN + "\r\n\n{\"@wait\": 100}\n{\"@wait\": 5}");

        assertThat(ticks(lines)).containsExactly(1, 101, 106).inOrder();
        assertThat(lines.get(2)).contains("\"finished\":true");
        assertThat(lines.get(2))
                .containsMatch("\"messages\":\\[\\{\"Collected\":[^\\]]*\\},\\{\"LevelFinished\":\\{\\}\\}\\]");
        assertThat(lines.get(3)).endsWith("\"messages\":[]}");
    }

    @Test
    void thePlayerSetsTheRateAndWhatIsShown() throws Exception {
        List<String> lines =
                play("{\"@every\": 4, \"@only\": [\"Hero\"], \"@wait\": 10}\n{\"@only\": [], \"@wait\": 0}");

        assertThat(ticks(lines)).containsExactly(1, 5, 9, 11, 11).inOrder();
        assertThat(lines.get(4)).contains("\"Hero\"");
        assertThat(lines.get(4)).doesNotContain("\"Pickup\"");
        assertThat(lines.get(5)).contains("\"Pickup\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    go right                            | Unrecognized token
                    {"Steer":                           | end-of-input
                    [1]                                 | Expected an object
                    {} {}                               | There is more
                    {"Damage": {}}                      | The inputs are [Restart, Steer]
                    {"Steer": {"speed": 9}}             | speed
                    {"Steer": {"run": "UP"}}            | Steer.run
                    {"Steer": {"hero": "0v1"}}          | Yours are [1v1, 2v1]
                    {"Steer": {"hero": "-7v-1"}}        | Yours are [1v1, 2v1]
                    {"Steer": {}, "@wait": 9}           | Yours are [1v1, 2v1]
                    {"@wait": -1}                       | must be from 0
                    {"@only": ["Progress"]}             | a component of entities
                    """)
    void aBadLineGetsAnErrorAndTheGameGoesOn(String line, String problem) throws Exception {
        assertSurvives(line, problem);
    }

    @Test
    void soDoLinesThatAreTooLongTooDeepOrNotText() throws Exception {
        assertSurvives("x".repeat(1 << 20), "more than 65536 characters");
        assertSurvives("{\"@only\":" + "[".repeat(5000), "depth");
        assertSurvives("{}\0\033\u00ff", "not text");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, '\r'", "UTF-8, ' \r\n'", "UTF-16LE, '\r\n'", "UTF-16BE, '\n'"})
    void howAScriptOfMovesWasSavedMakesNoDifference(String charset, String ending) throws Exception {
        String moves = RUN + "\n{\"\u00e9\": 1}\n{\"@wait\": 100}\n";

        assertThat(play(("\uFEFF" + moves.replace("\n", ending)).getBytes(charset)))
                .isEqualTo(play(moves));
    }

    @Test
    void aLineInAnotherEncodingIsNamedAndTheNextIsRead() throws Exception {
        List<String> lines = play("{\"\u00e9\": 1}\n{\"@wait\": 3}".getBytes("windows-1252"));

        assertThat(lines.get(2)).endsWith("Save it as UTF-8.\",\"line\":1}");
        assertThat(ticks(lines)).containsExactly(1, 4).inOrder();
    }

    @Test
    void aStateThatComesWithTheGoodbyeIsPrinted() throws Exception {
        StringWriter out = new StringWriter();
        try (Simulation sim =
                        PlatformerSetup.builder(LevelParser.parse("hall", HALL)).build();
                View view = View.builder(ViewMirror.plainView(sim.game())).join(sim)) {
            // This is asked after the frame's update, which is when a network's thread may bring both.
            BooleanSupplier over = () -> {
                sim.advance(7);
                sim.close();
                return false;
            };
            new JsonPlayer(sim.game(), view, new PrintWriter(out))
                    .every(0)
                    .play(InputStream.nullInputStream(), seconds -> {}, over);
        }
        assertThat(ticks(out.toString().lines().toList())).containsExactly(7);
    }

    @Test
    void aMirrorSendsOnlyInput() throws Exception {
        try (Simulation sim =
                        PlatformerSetup.builder(LevelParser.parse("hall", HALL)).build();
                View view = View.builder(ViewMirror.plainView(sim.game())).join(sim)) {
            ViewMirror mirror = ViewMirror.of(view);
            Value damage = new Value(mirror.schema().type("Damage"), Map.of());

            assertThat(assertThrows(IllegalArgumentException.class, () -> mirror.send(damage)))
                    .hasMessageThat()
                    .isEqualTo("Damage is no input. A player may send [Restart, Steer].");
        }
    }

    private static void assertSurvives(String line, String problem) throws Exception {
        List<String> lines = play(line + "\n" + RUN + "\n{\"@wait\": 100}\n");

        assertThat(lines.get(2)).matches("\\{\"error\":\"[ -~]*\",\"line\":1}");
        assertThat(lines.get(2)).contains(problem);
        assertThat(ticks(lines)).containsExactly(1, 101).inOrder();
        assertThat(lines.get(3)).contains("\"finished\":true");
    }

    private static List<Integer> ticks(List<String> lines) {
        return lines.stream()
                .filter(line -> line.startsWith("{\"tick\":"))
                .map(line -> Integer.valueOf(line.substring("{\"tick\":".length(), line.indexOf(','))))
                .toList();
    }

    private static List<String> play(String input) throws Exception {
        return play(input.getBytes(StandardCharsets.UTF_8));
    }

    private static List<String> play(byte[] input) throws Exception {
        StringWriter out = new StringWriter();
        try (Simulation sim =
                        PlatformerSetup.builder(LevelParser.parse("hall", HALL)).build();
                Runner runner = Runner.of(sim);
                View view = View.builder(ViewMirror.plainView(sim.game())).join(sim)) {
            new JsonPlayer(sim.game(), view, new PrintWriter(out))
                    .turnBased()
                    .every(0)
                    .play(new ByteArrayInputStream(input), runner::update, () -> false);
        }
        return out.toString().lines().toList();
    }
}
