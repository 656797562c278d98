package dev.mecs.diagnostics.json;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mecs.diagnostics.text.InvalidJsonException;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotJsonTest {
    private static final String FIRST_ENTITY = """
                {
                  "@id": "2v3",
                  "Position": {"x": 1.5, "y": -0.0}
                },
            """;

    @TempDir
    Path folder;

    private Snapshot load(String json) throws IOException {
        return Example.load(folder, json);
    }

    private SnapshotEditor edit(String... changes) throws IOException {
        return SnapshotEditor.of(load(Example.edited(changes)));
    }

    private static Entity entity(int index, int generation) {
        return Entity.fromBits((long) generation << 32 | index);
    }

    private byte[] bytes(Snapshot snapshot) throws IOException {
        snapshot.writeTo(folder.resolve("bytes"));
        return Files.readAllBytes(folder.resolve("bytes"));
    }

    @Test
    void theExampleMeansWhatItSays() throws IOException {
        SnapshotEditor state = edit();

        assertThat(state.tickNumber()).isEqualTo(40);
        assertThat(state.seed()).isEqualTo(Long.MIN_VALUE);
        assertThat(state.fingerprints()).containsExactly("demo.Level", "cave");
        assertThat(state.with())
                .containsExactly(entity(2, 3), entity(0, 1), entity(1, 1), entity(6, 1))
                .inOrder();
        assertThat(state.handle(Entity.NONE, "Arena").get("width")).isEqualTo(100f);
        assertThat(state.components(entity(0, 1)).toString()).isEqualTo("[Position{x=NaN, y=-Infinity}]");
        assertThat(state.handle(entity(1, 1), "Scalars").get("big")).isEqualTo((1L << 53) + 1);
        assertThat(state.handle(entity(1, 1), "Bag").get("items").toString())
                .isEqualTo("[{kind=GEM, count=3}, {kind=KEY, count=-1}]");
        assertThat(state.pending().stream().map(Pending::kind).distinct().toList())
                .containsExactlyElementsIn(EnumSet.complementOf(EnumSet.of(Pending.Kind.SET_FOR)));
        assertThat(state.freeHandles())
                .containsExactly(entity(4, 2), entity(3, 7))
                .inOrder();
    }

    @Test
    void theExampleIsWrittenAsItWasRead() throws IOException {
        assertThat(Example.dump(load(Example.text()))).isEqualTo(Example.text());
    }

    @Test
    void aPredictableSeedIsKept() throws IOException {
        SnapshotEditor state = edit();
        state.predictableSeed(-3);
        assertThat(SnapshotEditor.of(load(Example.dump(state.toSnapshot()))).predictableSeed())
                .isEqualTo(-3);
    }

    @Test
    void soIsTheOneInTheManual() throws IOException {
        String page = Files.readString(Path.of("../docs/formats.md")).replace("\r\n", "\n");
        String json = page.replaceFirst("(?s).*?```json\n(.*?)```.*", "$1");

        assertThat(Example.dump(load(json))).isEqualTo(json);
    }

    @Test
    void aToggledComponentIsInNoTableAndKeepsTheOrderOfEntities() throws IOException {
        Snapshot snapshot = load("""
                {"format": "mecs-snapshot", "version": 1,
                 "entities": [{"@id": "2v1"}, {"@id": "0v1", "Lit": {"heat": 3}}, {"@id": "1v1"}],
                 "schema": {"game": "demo.Game", "types": [
                   {"name": "demo.Lit", "kind": "component", "toggled": true,
                    "id": "4f0c8d52-7b1e-4c3a-9d60-1a2b3c4d5e01", "fields": [{"name": "heat", "type": "int"}]}]}}
                """);
        SnapshotEditor state = SnapshotEditor.of(snapshot);

        assertThat(state.with())
                .containsExactly(entity(2, 1), entity(0, 1), entity(1, 1))
                .inOrder();
        assertThat(state.tables()).hasSize(1);
        assertThat(state.handle(entity(0, 1), "Lit").get("heat")).isEqualTo(3);
        assertThat(bytes(load(Example.dump(snapshot)))).isEqualTo(bytes(snapshot));
    }

    private Snapshot withTimers(String timers, String ticks) throws IOException {
        return load("""
                {"format": "mecs-snapshot", "version": 1, "tick": 7,
                 "entities": [{"@id": "1v1", "Lit": {}, "@ticksLeft": {"Lit": 0}},
                   {"@ticksLeft": {%s}, "Lit": {}}],
                 "pending": [{"kind": "set_for", %s "entity": "1v1", "values": [{"Wet": {}}]}],
                 "schema": {"game": "demo.Game", "types": [
                   {"name": "demo.Lit", "kind": "component",
                    "id": "4f0c8d52-7b1e-4c3a-9d60-1a2b3c4d5e01", "fields": []},
                   {"name": "demo.Wet", "kind": "component",
                    "id": "4f0c8d52-7b1e-4c3a-9d60-1a2b3c4d5e02", "fields": []}]}}
                """.formatted(timers, ticks));
    }

    @Test
    void timersAndTheCommandsThatStartThemComeBack() throws IOException {
        Snapshot snapshot = withTimers("\"Lit\": 30", "\"ticks\": 9,");
        SnapshotEditor state = SnapshotEditor.of(snapshot);

        assertThat(state.ticksLeft(entity(1, 1), state.schema().type("Lit"))).hasValue(0);
        assertThat(state.ticksLeft(entity(2, 1), state.schema().type("Lit"))).hasValue(30);
        assertThat(state.pending().get(0).ticks()).isEqualTo(9);
        assertThat(bytes(load(Example.dump(snapshot)))).isEqualTo(bytes(snapshot));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "Wet": 3                | "ticks": 9,  | 3 | a timer for Wet, but not that component
            "Lit": -1               | "ticks": 9,  | 3 | -1
            "Lit": 1, "demo.Lit": 2 | "ticks": 9,  | 3 | two timers
            "Lit": 1                | ''           | 4 | "ticks"
            """)
    void aWrongTimerIsRefusedWithItsLine(String timers, String ticks, int line, String words) {
        InvalidJsonException refusal = assertThrows(InvalidJsonException.class, () -> withTimers(timers, ticks));

        assertThat(refusal).hasMessageThat().contains(words);
        assertThat(refusal).hasMessageThat().containsMatch("(:|line )" + line + "\\b");
    }

    @Test
    void everyValueComesBackBitForBit() throws IOException {
        SnapshotEditor state = edit();
        Schema schema = state.schema();
        SplittableRandom random = new SplittableRandom(5);
        // Read as a double first, the digits of 7.038531E-26 would round to the neighbouring float.
        float[] floats = {0f, -0f, Float.MIN_VALUE, Float.MAX_VALUE, Float.POSITIVE_INFINITY, Float.NaN, 7.038531E-26f};
        double[] doubles = {-0d, Double.MIN_VALUE, -Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN, 1e23};
        long[] longs = {Long.MIN_VALUE, Long.MAX_VALUE, 1L << 53, (1L << 53) - 1, -(1L << 53)};
        for (int i = 0; i < 2000; i++) {
            float x = i < floats.length ? floats[i] : Float.intBitsToFloat(random.nextInt());
            state.spawn(List.of(
                    new Value(schema.type("Position"), Map.of("x", x)),
                    new Value(schema.type("Bag"), Map.of("label", Character.toString(i) + "\uD83D\uDE00")),
                    new Value(
                            schema.type("Scalars"),
                            Map.of(
                                    "letter",
                                    (char) (i * 31),
                                    "big",
                                    i < longs.length ? longs[i] : random.nextLong() >> i,
                                    "wide",
                                    i < doubles.length ? doubles[i] : Double.longBitsToDouble(random.nextLong()),
                                    "other",
                                    Entity.fromBits(random.nextLong())))));
        }
        Snapshot original = state.toSnapshot();
        String json = Example.dump(original);
        StringWriter ascii = new StringWriter();
        SnapshotJson.write(original, ascii, true);

        assertThat(bytes(load(json))).isEqualTo(bytes(original));
        assertThat(bytes(load(ascii.toString()))).isEqualTo(bytes(original));
        assertThat(json.replace('\n', ' ')).doesNotContainMatch("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
        assertThat(ascii.toString()).doesNotContainMatch("[^\\n -~]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkAndCrlfChangeNothing(String encoding) throws IOException {
        Path file = folder.resolve("saved.json");
        Files.writeString(file, "\uFEFF" + Example.text().replace("\n", "\r\n"), Charset.forName(encoding));

        assertThat(Example.dump(SnapshotJson.read(file))).isEqualTo(Example.text());
    }

    @Test
    void returnsAloneAndTrailingBlanksChangeNothing() throws IOException {
        String saved = "// edited\r" + Example.text().strip().replace("\n", " \t\r");

        assertThat(Example.dump(load(saved))).isEqualTo(Example.text());
    }

    @Test
    void keysMayComeInAnyOrder() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        Object tree = mapper.readValue(Example.text(), Object.class);
        Random random = new Random(3);
        for (int i = 0; i < 20; i++) {
            assertThat(Example.dump(load(mapper.writeValueAsString(shuffled(tree, random)))))
                    .isEqualTo(Example.text());
        }
    }

    private static Object shuffled(Object tree, Random random) {
        if (tree instanceof List<?> items) {
            return items.stream().map(item -> shuffled(item, random)).toList();
        }
        if (tree instanceof Map<?, ?> members) {
            List<Object> keys = new ArrayList<>(members.keySet());
            Collections.shuffle(keys, random);
            Map<Object, Object> reordered = new LinkedHashMap<>();
            keys.forEach(key -> reordered.put(key, shuffled(members.get(key), random)));
            return reordered;
        }
        return tree;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version": 1        | "version": 1.0
            "tick": 40          | "tick": 4e1
            "count": 3          | "count": 3.000
            "string": 24        | "string": 24.0
            "9007199254740993"  | 9007199254740993
            "9007199254740993"  | 9007199254740993.0
            "width": 100.0      | "width": 100
            "y": -0.0           | "y": -0
            "Position": {       | "demo.Position": {
            , "other": null     | ''
            "kind": "KEY",      | ''
            "3v7"               | "3v7", // a comment
            """)
    void otherSpellingsMeanTheSame(String before, String after) throws IOException {
        assertThat(Example.dump(load(Example.edited(before, after)))).isEqualTo(Example.text());
    }

    @Test
    void aDeletedEntitysHandleNeverComesBack() throws IOException {
        SnapshotEditor state = edit(FIRST_ENTITY, "");

        assertThat(state.with()).containsExactly(entity(0, 1), entity(1, 1), entity(6, 1));
        assertThat(Stream.generate(() -> state.spawn(List.of())).limit(3).toList())
                .containsExactly(entity(4, 2), entity(3, 7), entity(8, 1));
    }

    @Test
    void newEntitiesGetTheHandlesThatNoOtherAskedFor() throws IOException {
        String added = "{'Position': {'x': 7}}, {}, {'@id': '4v2'}, {'@id': '8v1'},".replace('\'', '"');
        SnapshotEditor state = edit(FIRST_ENTITY, added + FIRST_ENTITY);

        assertThat(state.handle(entity(3, 7), "Position").get("x")).isEqualTo(7f);
        assertThat(state.with()).containsAtLeast(entity(4, 2), entity(8, 1), entity(9, 1));
        assertThat(state.with()).hasSize(8);
        assertThat(state.freeHandles()).isEmpty();
    }

    @Test
    void componentsMayBeAddedAndDeleted() throws IOException {
        SnapshotEditor state =
                edit("\"Position\": {\"x\": 1.5, \"y\": -0.0}", "\"Bag\": {}", "\"demo.Frozen\": {}", "");

        assertThat(state.components(entity(2, 3)).toString()).isEqualTo("[Bag{label=, items=[]}]");
        assertThat(state.with(state.schema().type("demo.Frozen"))).isEmpty();
    }

    @Test
    void onlyTheFormatTheVersionAndTheSchemaAreNeeded() throws IOException {
        String json = Example.text().replaceFirst("(?s)\"tick\".*\"schema\"", "\"entities\": [{}], \"schema\"");
        SnapshotEditor state = SnapshotEditor.of(load(json));

        assertThat(state.with()).containsExactly(entity(0, 1));
        assertThat(state.tickNumber()).isEqualTo(0);
    }
}
