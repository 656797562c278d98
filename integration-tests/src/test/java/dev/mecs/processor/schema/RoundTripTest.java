package dev.mecs.processor.schema;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.mecs.processor.schema.Records.content;
import static dev.mecs.processor.schema.Records.convert;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.testing.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Random schemas are compiled for real, and random values survive every way in and out of a simulation. */
class RoundTripTest {
    private static final int ENTITIES = 24;
    private static final int DEPTHS = 12;
    private static final String GAME = """
            package demo;
            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;
            import dev.mecs.processor.schema.Accessor;
            @SuppressWarnings("MECS008") @EcsGame public class Demo {
                %s
                @Component public record Depth(int levels) {}
                @Message public record Visit(@Recipient Entity entity) {}

                @EcsSystem static void stage(DataReader from, BySystemWriter to, Depth depth) throws Exception {
                    new Accessor(from, DataReader.class).copyTo(new Accessor(to, BySystemWriter.class), depth.levels());
                }
                @Interpreter static void visit(Visit visit, DataReader from, ByInterpreterWriter to, Depth depth)
                        throws Exception {
                    new Accessor(from, DataReader.class)
                            .copyTo(new Accessor(to, ByInterpreterWriter.class), depth.levels());
                }
                @EcsSystem @With(Depth.class) static void duplicate(Data data, Commands c) { c.spawn(data); }
                @Interpreter static void echo(NoteReader note, Sender sender, Commands commands) throws Exception {
                    commands.send(new Accessor(note, NoteReader.class).read(sender.player()));
                    if (sender.player() > 0) commands.loopback(note.toRecord());
                }
            }
            """;

    @Provide
    Arbitrary<Schema> schemas() {
        return Arbitraries.randomValue(Schema::new);
    }

    @Property(tries = 8, seed = "20261225", shrinking = ShrinkingMode.OFF)
    void valuesSurvive(@ForAll("schemas") Schema schema, @ForAll long seed) throws Exception {
        Shape.Struct root = schema.root();
        ClassLoader loader = Build.load(Build.compile(GAME.formatted(schema
                + "@Component " + root.declare("BySystem")
                + "@Component " + root.declare("ByInterpreter")
                + "@Message(input = true) " + root.declare("Note"))));
        Game game = new Game(loader, root, new Random(seed));
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < ENTITIES; i++) {
            values.add(game.random("Data"));
        }

        RecordFactory<?> factory = (RecordFactory<?>) loader.loadClass("demo.DataComponentFactory")
                .getField("INSTANCE")
                .get(null);
        assertThat(factory.size()).isEqualTo(root.size());
        checkComponents(game, values);
        checkMessages(game, values);
    }

    private static void checkComponents(Game game, List<Object> values) throws ReflectiveOperationException {
        try (Simulation sim = game.start();
                Simulation direct = game.start()) {
            List<Entity> entities = new ArrayList<>();
            for (Object value : values) {
                Object depth = Records.create(game.type("Depth"), entities.size() % DEPTHS);
                Entity entity = sim.edit().spawn(value, depth, game.random("BySystem"), game.random("ByInterpreter"));
                direct.edit()
                        .spawn(
                                value,
                                depth,
                                convert(value, game.type("BySystem")),
                                convert(value, game.type("ByInterpreter")));
                sim.submit(Records.create(game.type("Visit"), entity));
                entities.add(entity);
            }

            sim.tick();

            for (String type : List.of("Data", "BySystem", "ByInterpreter")) {
                assertWithMessage(type)
                        .that(contents(sim, entities, game.type(type)))
                        .isEqualTo(content(values.toArray()));
            }
            assertWithMessage("the checksum, which would show leftovers of the overwritten values")
                    .that(sim.checksum())
                    .isEqualTo(direct.checksum());

            sim.tick();

            List<Entity> duplicates = new ArrayList<>(sim.entities().with(game.type("Data")));
            duplicates.removeAll(entities);
            assertWithMessage("spawned by commands")
                    .that(contents(sim, duplicates, game.type("Data")))
                    .isEqualTo(content(values.toArray()));
        }
    }

    private static void checkMessages(Game game, List<Object> values) throws ReflectiveOperationException {
        Class<?> note = game.type("Note");
        try (Simulation sim = game.start()) {
            for (int i = 0; i < values.size(); i++) {
                sim.submit(1 + i % DEPTHS, convert(values.get(i), note));
            }
            for (String path : List.of("submitted and sent", "looped back and sent")) {
                sim.tick();
                assertWithMessage(path)
                        .that(content(sim.report().sent(note).toArray()))
                        .isEqualTo(content(values.toArray()));
            }
        }
    }

    private static Object contents(Simulation sim, List<Entity> entities, Class<?> type)
            throws ReflectiveOperationException {
        return content(entities.stream()
                .map(entity -> sim.entities().get(entity, type))
                .toArray());
    }

    private record Game(ClassLoader loader, Shape.Struct root, Random source) {
        Class<?> type(String name) throws ClassNotFoundException {
            return loader.loadClass("demo.Demo$" + name);
        }

        Object random(String name) throws ReflectiveOperationException {
            return Records.random(root, type(name), source);
        }

        Simulation start() throws ReflectiveOperationException {
            return Simulation.builder(Build.registry(loader, "demo.Demo")).build();
        }
    }
}
