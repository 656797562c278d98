package dev.mecs.processor;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import javax.tools.JavaFileObject;

/** A game that uses every annotation, and whose checksum depends on the order of its methods. */
final class Kitchen {
    static final String GAME = "kitchen.Kitchen";

    private static final String ROOT = """
            @Component record Heat(float degrees) {}

            @Component record Raw() {}

            @Component record Dish(@Capacity(8) String name, @Capacity(2) Pinch[] spices) {}

            record Pinch(Spice spice, int grams) {}

            enum Spice { SALT, MACE }

            @Component record Lid(@Relation(onDestroy = OnDestroy.REMOVE) Entity pot) {}

            @Component(singleton = true) record Log(long hash) {}

            @Message(input = true) record Stir(@Recipient(anyOwner = true) Entity pot) {}

            @Query @Without(Raw.class) interface Cooked { Entity entity(); HeatReader heat(); @Maybe Dish dish(); }

            static final class Menu { int size; }

            static void note(LogWriter log, int event) { log.hash(log.hash() * 31 + event); }

            @Startup static void open(EntityLibrary library, Rng rng) {
                Entity pot = library.spawn(new Heat(rng.nextFloat()), new Dish("soup", new Pinch[0]));
                library.spawn(new Heat(1), new Raw(), new ChildOf(pot), new Lid(pot));
            }

            @Startup static void light(EntityLibrary library) { library.spawn(new Heat(5), new Raw()); }

            @EcsSystem static class Stove {
                @Step(2) @With(Raw.class) static void sear(HeatWriter heat) { heat.degrees(heat.degrees() * 2); }
                @Step(1) static void warm(HeatWriter heat, @FromParent Heat below, Rng rng) {
                    heat.degrees(heat.degrees() + (below == null ? rng.nextFloat() : below.degrees()));
                }
            }

            @EcsSystem static void plan(@Builds Menu menu, EntityQuery<Cooked> cooked) { menu.size = cooked.count(); }

            @EcsSystem(every = 2, offset = 1) @WithAny({Raw.class, Dish.class})
            static void taste(Entity pot, @Previous HeatReader heat, Commands commands) {
                if (heat.degrees() > 3) commands.loopback(new Stir(pot));
            }

            @EcsSystem static void serve(@Resource Menu menu, @Scratch StringBuilder text, Commands commands) {
                commands.spawn(new Dish("n" + menu.size, new Pinch[] {new Pinch(Spice.MACE, 1)}));
            }

            @EcsSystem static void bake(Commands commands, Tick tick) { commands.spawn(new Heat(tick.number())); }

            @Interpreter static void stir(Stir stir, LogWriter log, EntityLibrary library) {
                note(log, 1);
                library.remove(stir.pot(), Raw.class);
            }

            @Interpreter static void splash(StirReader stir, LogWriter log, Sender sender) { note(log, 2); }

            @OnAdded(Dish.class) static void plated(LogWriter log) { note(log, 3); }

            @OnChanged(Heat.class) static void heated(LogWriter log, Entity pot) { note(log, pot.index()); }

            @OnRemoved(Raw.class) static void done(LogWriter log) { note(log, 5); }
            """;

    private Kitchen() {}

    /** The same game, with its files and the root's members in an order that {@code seed} picks. */
    static List<JavaFileObject> sources(long seed, String... extraMembers) {
        Random random = new Random(seed);
        List<String> members = new ArrayList<>(List.of(ROOT.split("\n\n")));
        members.addAll(List.of(extraMembers));
        Collections.shuffle(members, random);
        List<JavaFileObject> sources = new ArrayList<>(otherFiles());
        sources.add(Example.file(
                "kitchen",
                "@EcsGame(modules = pantry.Pantry.class, include = pantry.Label.class, ticksPerSecond = 30)\n"
                        + "public class Kitchen {\n" + String.join("\n", members) + "}"));
        Collections.shuffle(sources, random);
        return sources;
    }

    private static List<JavaFileObject> otherFiles() {
        return List.of(
                Example.file("pantry", "@Component public record Label(char letter) {}"),
                Example.file("pantry", "@Component record Jar(double grams) {}"),
                Example.file("pantry", "@Query interface Shelved { JarReader jar(); }"),
                Example.file("pantry", """
                        public final class Pantry {
                            private Pantry() {}
                            @EcsSystem static void stock(Commands commands, EntityQuery<Shelved> jars) {
                                commands.spawn(new Jar(jars.count()));
                            }
                        }
                        """));
    }
}
