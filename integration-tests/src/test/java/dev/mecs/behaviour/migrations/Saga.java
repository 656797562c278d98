package dev.mecs.behaviour.migrations;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.testing.Build;
import java.util.Map;

/** One version of a game: the first, with some of its text replaced, compiled and loaded on its own. */
final class Saga {
    private static final String SOURCE = """
            package saga;

            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;

            @EcsGame
            @SuppressWarnings("MECS012")
            public final class Game {
                enum Mood { CALM, ANGRY, SAD, UNUSED }
                record Item(byte kind, short count) {}
                @Component record Place(float x) {}
                @Component record Speed(float x, int y) {}
                @Component(id = "00000000-0000-0000-0000-000000000001") record Badge(int rank) {}
                @Component record Hero(@Capacity(8) String name, Mood mood, @Capacity(3) Item[] bag, int hp) {}
                @Component record Shield(long charge, double rate, boolean up) {}
                @Component record Cursed() {}
                @Component record NeverUsed(int x) {}
                @Component(singleton = true) record Score(int points) {}
                @Component(singleton = true) record NeverSet(int x) {}
                @Message record Nudge(@Recipient Entity entity, short by) {}
                @Message record Alarm(int code) {}

                @EcsSystem
                static void move(Entity entity, PlaceWriter place, Tick tick) { place.x(place.x() + 1); }

                @Interpreter
                static void nudge(Nudge message, PlaceWriter place) { place.x(place.x() + message.by()); }

                public static Migration migration() { return Migration.none(); }
            }
            """;

    static final Saga FIRST = with();

    private final ClassLoader loader;
    private final GameRegistry registry;

    private Saga(String source) {
        loader = Build.load(Build.compile(source));
        try {
            registry = Build.registry(loader, "saga.Game");
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(source, e);
        }
    }

    /** Each change is the old text, {@code " => "} and the new text. */
    static Saga with(String... changes) {
        String source = SOURCE;
        for (String change : changes) {
            String[] sides = change.split(" => ", -1);
            assertThat(source).contains(sides[0]);
            source = source.replace(sides[0], sides[1]);
        }
        return new Saga(source);
    }

    Simulation.Builder builder() {
        return Simulation.builder(registry);
    }

    Migration migration() throws ReflectiveOperationException {
        return (Migration) loader.loadClass("saga.Game").getMethod("migration").invoke(null);
    }

    Value value(String type, Map<String, ?> fields) {
        return new Value(Schema.of(registry).type(type), fields);
    }
}
