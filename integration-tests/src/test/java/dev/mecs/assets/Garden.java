package dev.mecs.assets;

import com.google.testing.compile.Compilation;
import dev.mecs.diagnostics.assets.AssetTables;
import dev.mecs.testing.Build;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/** A game whose Java and rows name each other. */
final class Garden {
    static final String GAME = "garden.Garden";

    static final String ROWS = """
            INSERT INTO mecs_constants (enum, position, name) VALUES ('Kind', 20, 'APPLE'), ('Kind', 10, 'PEAR');
            INSERT INTO mecs_components (name, singleton) VALUES ('Fruit', 0), ('Rotten', NULL), ('Season', 1);
            UPDATE mecs_components SET scope = 'Server' WHERE name = 'Rotten';
            INSERT INTO mecs_messages (name, input, formerly) VALUES ('Pick', 1, 'garden.Pluck');
            INSERT INTO mecs_fields (owner, position, name, type) VALUES ('Fruit', 2, 'size', 'int');
            INSERT INTO mecs_fields (owner, position, name, type) VALUES ('Fruit', 1, 'kind', 'Kind');
            INSERT INTO mecs_fields (owner, position, name, type, capacity) VALUES ('Fruit', 3, 'pips', 'Pip[]', 2);
            INSERT INTO mecs_fields (owner, position, name, type, relation) \
            VALUES ('Fruit', 4, 'on', 'Entity', 'remove');
            INSERT INTO mecs_fields (owner, position, name, type, capacity) VALUES ('Season', 1, 'name', 'String', 6);
            INSERT INTO mecs_fields (owner, position, name, type, recipient, any_owner) \
            VALUES ('Pick', 1, 'it', 'Entity', 1, 1);
            INSERT INTO mecs_queries (name, reads, with_none) VALUES ('Ripe', 'Fruit, maybe Sun', 'Rotten');
            INSERT INTO mecs_systems (method, writes, reads, uses) \
            VALUES ('Trees.grow', 'Fruit', 'previous Sun, Season', 'Rng');
            INSERT INTO mecs_systems (method, uses, every, tick_offset) \
            VALUES ('Trees.survey', 'Ripe, Commands, scratch Notes', 2, 0);
            """;

    private static final String ROOT = """
            @EcsGame(modules = Trees.class) public class Garden {
                @Component public record Sun(int hours, Kind best) {}
                @Message record Say(int size) {}
                public record Pip(byte weight) {}
                public static final class Notes {}

                @Startup static void plant(EntityLibrary library) {
                    library.spawn(new Fruit(Kind.APPLE, 1, new Pip[0], Entity.NONE), new Sun(1, Kind.PEAR));
                }
                @EcsSystem static void shine(SunWriter sun, FruitReader fruit) { sun.hours(fruit.size() % 7); }
                @Interpreter static void pick(Pick pick, FruitWriter fruit) { fruit.size(fruit.size() / 2); }
            }
            """;

    static final String TREES = """
            class Trees {
                /*grow*/ static void grow(Rng rng, /*previous*/ SunReader sun, FruitWriter fruit, Season season) {
                    fruit.size(fruit.size() + sun.hours() + rng.nextInt(100));
                }
                /*survey*/ static void survey(EntityQuery<Ripe> all, Commands commands, /*scratch*/ Garden.Notes notes)
                        throws Exception {
                    for (Ripe ripe : all) {
                        commands.loopback(new Pick(ripe.entity()));
                        commands.send(new Garden.Say(ripe.fruit().size()));
                    }
                }
            }
            """;

    private Garden() {}

    static String script(String rows) {
        return AssetTables.script("garden") + rows;
    }

    /** A release accepted this file, so every later one must. Never change it. */
    static Path version1() throws URISyntaxException {
        return Path.of(Garden.class.getResource("version-1.sql").toURI());
    }

    static List<JavaFileObject> sources() {
        return sources(TREES);
    }

    static List<JavaFileObject> sources(String trees) {
        return List.of(file(ROOT), file(trees));
    }

    /** The same game with no database. */
    static List<JavaFileObject> annotated() {
        String trees = TREES.replace("/*grow*/", "@EcsSystem")
                .replace("/*survey*/", "@EcsSystem(every = 2)")
                .replace("/*previous*/", "@Previous")
                .replace("/*scratch*/", "@Scratch");
        return Stream.of(
                        ROOT,
                        trees,
                        "enum Kind { PEAR, APPLE }",
                        "@Component record Fruit(Kind kind, int size, @Capacity(2) Garden.Pip[] pips,"
                                + " @Relation(onDestroy = OnDestroy.REMOVE) Entity on) {}",
                        "@Component(scope = Scope.SERVER) record Rotten() {}",
                        "@Component(singleton = true) record Season(@Capacity(6) String name) {}",
                        "@Formerly(\"garden.Pluck\") @Message(input = true)"
                                + " record Pick(@Recipient(anyOwner = true) Entity it) {}",
                        "@Query @Without(Rotten.class)"
                                + " interface Ripe { Entity entity(); FruitReader fruit(); @Maybe SunReader sun(); }")
                .map(Garden::file)
                .toList();
    }

    static JavaFileObject file(String type) {
        return Build.source("package garden;\nimport dev.mecs.annotations.*; import dev.mecs.runtime.*;\n" + type);
    }

    static Compilation compile(Path assets, List<JavaFileObject> sources) {
        return Build.javac()
                .withOptions("-Xlint:all,-path", "-Werror", "-Amecs.assets=" + assets)
                .compile(sources);
    }
}
