package dev.mecs.processor;

import dev.mecs.testing.Build;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;

/**
 * One row of a table of small games. A row starts with {@code == title}, and its lines become members of the game class
 * {@code Demo}, beside a few ready-made types. A first line of just {@code @EcsGame(...)} replaces the class's
 * annotation. A line {@code -- package} starts another file, and {@code --} alone one in the game's package.
 */
record Example(String title, String text) {
    static final String IMPORTS = "import dev.mecs.annotations.*; import dev.mecs.runtime.*; import java.util.*;\n";

    private static final String GAME = """
            @SuppressWarnings("MECS012") public class Demo {
                @Component record Position(float x) {}
                @Component record Velocity(float x) {}
                @Component record Frozen() {}
                @Component(singleton = true) record Arena(float width) {}
                @Message record Push(@Recipient Entity entity, float x) {}
                @Message record Ping() {}
                @Query interface Seen { PositionReader position(); }
                @Query interface Moved { PositionWriter position(); }
                static class Grid {}
            %s
            }
            """;
    private static final Pattern RECORD =
            Pattern.compile("@(Component|Message)(?:\\([^)]*\\))?\\s+(?:\\w+\\s+)*?(?:record|class|enum)\\s+(\\w+)");

    static List<Example> table(String rows) {
        return Arrays.stream(rows.split("(?m)^== "))
                .skip(1)
                .map(row -> row.split("\n", 2))
                .map(row -> new Example(row[0], row[1]))
                .toList();
    }

    /** The game's files, and one that names what is generated for them, as a real game's other code does. */
    List<JavaFileObject> sources(String packageName) {
        String[] files = text.split("(?m)^--");
        String[] members = files[0].matches("(?s)@EcsGame\\([^)]*\\)\n.*")
                ? files[0].split("\n", 2)
                : new String[] {"@EcsGame", files[0]};
        String game = members[0] + "\n" + GAME.formatted(members[1]);
        List<JavaFileObject> sources = new ArrayList<>(List.of(file(packageName, game), client(packageName, game)));
        for (int i = 1; i < files.length; i++) {
            String[] file = files[i].split("\n", 2);
            sources.add(file(file[0].isBlank() ? packageName : file[0].strip(), file[1]));
        }
        return sources;
    }

    static JavaFileObject file(String packageName, String types) {
        return Build.source("package " + packageName + ";\n" + IMPORTS + types);
    }

    private static JavaFileObject client(String packageName, String game) {
        List<String> generated = new ArrayList<>(List.of("DemoRegistry"));
        for (Matcher found = RECORD.matcher(game); found.find(); ) {
            generated.add(found.group(2) + "Reader");
            if (found.group(1).equals("Component")) {
                generated.add(found.group(2) + "Writer");
            }
        }
        StringBuilder imports = new StringBuilder();
        StringBuilder uses = new StringBuilder();
        for (String type : generated.stream().distinct().toList()) {
            imports.append("import %s.%s;\n".formatted(packageName, type));
            uses.append("void use(%s a) {}\n".formatted(type));
        }
        return file(
                packageName + ".client", imports + "class Client { Object game = DemoRegistry.get();\n" + uses + "}");
    }
}
