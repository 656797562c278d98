package dev.mecs.behaviour.fields;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.fields.FieldsGame.Apply;
import dev.mecs.behaviour.fields.FieldsGame.Blob;
import dev.mecs.behaviour.fields.FieldsGame.Box;
import dev.mecs.behaviour.fields.FieldsGame.Edit;
import dev.mecs.behaviour.fields.FieldsGame.Letter;
import dev.mecs.behaviour.fields.FieldsGame.Mood;
import dev.mecs.behaviour.fields.FieldsGame.Point;
import dev.mecs.behaviour.fields.FieldsGame.Scalars;
import dev.mecs.behaviour.fields.FieldsGame.Shapes;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"FieldsGame.system", "FieldsGame.interpreter"})
class FieldsTest {
    private static final Box BOX = new Box(new Point(1, 2), new Point(3, 4));
    private static final Scalars ZERO =
            new Scalars(false, (byte) 0, (short) 0, '\0', 0, 0, 0, 0, Mood.CALM, Entity.NONE);
    private static final Scalars EXTREME = new Scalars(
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            Character.MAX_VALUE,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            -0f,
            Double.MIN_VALUE,
            Mood.ANGRY,
            Entity.fromBits(0x7_0000_0009L));

    @RegisterExtension
    final Simulations games = new Simulations(FieldsGameRegistry.get());

    private final Simulation sim;
    private final Entity entity;
    private Edit edit;

    FieldsTest(String method) {
        sim = games.start(builder -> builder.only(method, "FieldsGame.read")
                .resource(Edit.class, (scalars, shapes, blob) -> edit.apply(scalars, shapes, blob)));
        entity = sim.edit().spawn(ZERO, shapes("start", 1, 2, 3), new Blob(new byte[0], new byte[0]));
    }

    private static Shapes shapes(String name, int... items) {
        return new Shapes(name, items, new Point[] {new Point(5, 6)}, new Entity[0], new Mood[0], BOX);
    }

    private void apply(Edit next) {
        AtomicInteger calls = new AtomicInteger();
        edit = (scalars, shapes, blob) -> {
            calls.incrementAndGet();
            next.apply(scalars, shapes, blob);
        };
        sim.submit(new Apply(entity));
        sim.tick();
        assertThat(calls.get()).isEqualTo(1);
    }

    private Shapes stored() {
        return sim.entities().get(entity, Shapes.class);
    }

    @Test
    void everyScalarCanBeWritten() {
        apply((scalars, shapes, blob) -> {
            scalars.flag(EXTREME.flag());
            scalars.tiny(EXTREME.tiny());
            scalars.small(EXTREME.small());
            scalars.letter(EXTREME.letter());
            scalars.whole(EXTREME.whole());
            scalars.big(EXTREME.big());
            scalars.single(EXTREME.single());
            scalars.precise(EXTREME.precise());
            scalars.mood(EXTREME.mood());
            scalars.other(EXTREME.other());
        });
        assertThat(sim.entities().get(entity, Scalars.class)).isEqualTo(EXTREME);
    }

    @Test
    void everyScalarCanBeRead() {
        sim.edit().set(entity, EXTREME);
        apply((it, shapes, blob) -> {
            assertThat(new Scalars(
                            it.flag(),
                            it.tiny(),
                            it.small(),
                            it.letter(),
                            it.whole(),
                            it.big(),
                            it.single(),
                            it.precise(),
                            it.mood(),
                            it.other()))
                    .isEqualTo(EXTREME);
            assertThat(it.toRecord()).isEqualTo(EXTREME);
        });
    }

    @Test
    void setReplacesTheWholeComponent() {
        apply((scalars, shapes, blob) -> {
            scalars.set(EXTREME);
            shapes.set(shapes("x", 9));
            assertThat(scalars.toRecord()).isEqualTo(EXTREME);
        });
        assertThat(sim.entities().get(entity, Scalars.class)).isEqualTo(EXTREME);
        assertThat(stored().name()).isEqualTo("x");
        assertThat(stored().items()).isEqualTo(new int[] {9});
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "12345678", "é€", "😀😀", "a\0b\0"})
    void aStringKeepsItsLength(String text) {
        apply((scalars, shapes, blob) -> {
            assertThat(shapes.name()).isEqualTo("start");
            shapes.name(text);
            assertThat(shapes.name()).isEqualTo(text);
        });
        assertThat(stored().name()).isEqualTo(text);
    }

    @Test
    void anArrayIsReadAndWrittenByElement() {
        apply((scalars, shapes, blob) -> shapes.items(1, shapes.items(2) * 10 + shapes.itemsLength()));
        assertThat(stored().items()).isEqualTo(new int[] {1, 33, 3});
    }

    @Test
    void growingAnArrayBringsZerosAndNotItsOldElements() {
        apply((scalars, shapes, blob) -> {
            shapes.itemsLength(1);
            shapes.itemsLength(4);
            shapes.pointsLength(0);
            shapes.pointsLength(1);
            shapes.friendsLength(1);
            shapes.moodsLength(2);
            shapes.moods(1, Mood.ANGRY);
        });
        assertThat(stored().items()).isEqualTo(new int[] {1, 0, 0, 0});
        assertThat(stored().points()).isEqualTo(new Point[] {new Point(0, 0)});
        assertThat(stored().friends()).isEqualTo(new Entity[] {Entity.NONE});
        assertThat(stored().moods()).isEqualTo(new Mood[] {Mood.CALM, Mood.ANGRY});
    }

    @Test
    void aShortenedValueLeavesNoTraceInTheChecksum() {
        apply((scalars, shapes, blob) -> {
            shapes.name("s");
            shapes.items(new int[] {8});
        });
        Simulation fresh = games.only("FieldsGame.read");
        fresh.edit().spawn(ZERO, shapes("s", 8), new Blob(new byte[0], new byte[0]));
        assertThat(sim.checksum()).isEqualTo(fresh.checksum());
    }

    @Test
    void lengthsAboveASignedByteSurvive() {
        apply((scalars, shapes, blob) -> {
            blob.smallLength(200);
            blob.large(new byte[300]);
            blob.small(199, (byte) -1);
            blob.large(299, (byte) -2);
            assertThat(blob.smallLength() + blob.largeLength()).isEqualTo(500);
        });
        Blob blob = sim.entities().get(entity, Blob.class);
        assertThat(blob.small()[199]).isEqualTo(-1);
        assertThat(blob.large()[299]).isEqualTo(-2);
    }

    @Test
    void nestedRecordsHaveAccessorsOfTheirOwn() {
        apply((scalars, shapes, blob) -> {
            var min = shapes.box().min();
            var max = shapes.box().max();
            min.x(max.x() + 10);
            max.set(new Point(min.x(), 9));
            assertThat(min.toRecord()).isEqualTo(new Point(13, 2));
        });
        assertThat(stored().box()).isEqualTo(new Box(new Point(13, 2), new Point(13, 9)));
    }

    @Test
    void twoElementsOfARecordArrayCanBeHeldAtOnce() {
        apply((scalars, shapes, blob) -> {
            shapes.pointsLength(2);
            shapes.points(1, new Point(7, 8));
            var first = shapes.points(0);
            var second = shapes.points(1);
            first.x(first.x() * 10 + second.x());
        });
        assertThat(stored().points()).isEqualTo(new Point[] {new Point(57, 6), new Point(7, 8)});
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 3, 4, Integer.MAX_VALUE})
    void anIndexPastTheLengthIsRefused(int index) {
        long checksum = sim.checksum();
        apply((scalars, shapes, blob) -> {
            List<Executable> calls = List.of(() -> shapes.items(index), () -> shapes.items(index, 9));
            calls.forEach(call -> assertNames(
                    assertThrows(IndexOutOfBoundsException.class, call),
                    "Shapes.items",
                    "Index " + index,
                    "length is 3"));
            assertThrows(IndexOutOfBoundsException.class, () -> shapes.points(index));
        });
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void aRefusedWriteChangesNothing() {
        long checksum = sim.checksum();
        apply((scalars, shapes, blob) -> {
            List<Map.Entry<String, Executable>> calls = List.of(
                    Map.entry("Shapes.name", () -> shapes.name("123456789")),
                    Map.entry("Shapes.name", () -> shapes.name(null)),
                    Map.entry("Shapes.items", () -> shapes.items(new int[5])),
                    Map.entry("Shapes.items", () -> shapes.itemsLength(5)),
                    Map.entry("Shapes.items", () -> shapes.itemsLength(-1)),
                    Map.entry("Shapes.items", () -> shapes.set(shapes("other", new int[5]))),
                    Map.entry("Shapes.points", () -> shapes.points(new Point[] {new Point(9, 9), null})),
                    Map.entry("Shapes.moods", () -> shapes.moods(new Mood[] {Mood.ANGRY, null})),
                    Map.entry("max", () -> shapes.box(new Box(new Point(9, 9), null))),
                    Map.entry("Scalars.mood", () -> scalars.mood(null)),
                    Map.entry("Scalars.other", () -> scalars.other(null)));
            calls.forEach(
                    call -> assertNames(assertThrows(IllegalArgumentException.class, call.getValue()), call.getKey()));
        });
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void aMessageReaderGivesEveryKindOfField() {
        edit = (scalars, shapes, blob) -> {};
        sim.submit(new Letter("é", new long[] {1, Long.MAX_VALUE}, BOX, Mood.ANGRY));
        sim.tick();
        assertThat(games.logged())
                .containsExactly("é", 2, Long.MAX_VALUE, 3, Mood.ANGRY, BOX)
                .inOrder();
    }

    @Test
    void anElementThatWasCutOffCannotBeWritten() {
        apply((scalars, shapes, blob) -> {
            var point = shapes.points(0);
            shapes.pointsLength(0);
            assertThrows(IndexOutOfBoundsException.class, () -> point.x(9));
        });
    }
}
