package dev.mecs.diagnostics.report;

import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.graph.DataType;
import dev.mecs.diagnostics.graph.SystemGraph;
import dev.mecs.diagnostics.graph.SystemNode;
import dev.mecs.diagnostics.report.format.ReportFiles;
import dev.mecs.diagnostics.rules.NoCycleRule;
import dev.mecs.diagnostics.rules.SingleWriterRule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Reports of made-up games. */
final class Samples {
    /** Breaks out of HTML, SVG, JSON and Mermaid alike, unless it is escaped. */
    static final String HOSTILE = "</title><img src=x onerror=alert(1)>\"'`&lt;\\{0}|é名";

    private Samples() {}

    static SystemNode system(String name, String writes, String... reads) {
        return new SystemNode(
                "demo." + name,
                name,
                Location.ofType("demo.Game").method(name, 0),
                Arrays.stream(reads).map(Samples::type).toList(),
                List.of(type(writes)));
    }

    private static DataType type(String name) {
        return new DataType("demo." + name, name, false);
    }

    /** Five systems, with one cycle and one conflict. */
    static List<SystemNode> five() {
        return List.of(
                system("Game.move", "Position", "Velocity"),
                system("Game.bounce", "Velocity", "Position"),
                system("Game.burn", "Health", "Position"),
                system("Game.heal", "Health"),
                system("Game.animate", "Sprite", "Velocity"));
    }

    /** Each system reads up to three types of the {@code reach} systems before it. A faulty one breaks both rules. */
    static List<SystemNode> random(int count, int reach, boolean faulty, long seed) {
        Random random = new Random(seed);
        List<SystemNode> systems = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            boolean stray = faulty && random.nextInt(8) == 0;
            String[] reads = (stray ? random.ints(2, 0, count) : random.ints(1 + random.nextInt(3), i - reach, i))
                    .filter(part -> part >= 0)
                    .mapToObj(part -> "Part" + part)
                    .toArray(String[]::new);
            int written = faulty && random.nextInt(20) == 0 ? random.nextInt(count) : i;
            systems.add(system("Module" + i / 10 + ".update" + i, "Part" + written, reads));
        }
        return systems;
    }

    static Game game(String name, List<SystemNode> systems) {
        Map<String, DeclaredType> types = new TreeMap<>();
        List<GameMethod> methods = new ArrayList<>();
        for (SystemNode system : systems) {
            List<Use> uses = new ArrayList<>();
            for (DataType type : Stream.concat(system.writes().stream(), system.reads().stream())
                    .distinct()
                    .toList()) {
                types.put(
                        type.id(),
                        new DeclaredType(
                                type.id(),
                                type.name(),
                                DeclaredType.Kind.COMPONENT,
                                DeclaredType.Scope.SHARED,
                                false,
                                false,
                                0,
                                new UUID(0, 1),
                                new Layout(List.of(floatAt("x", 0), floatAt("y", 4)), true),
                                List.of(),
                                null));
                uses.add(new Use(
                        type.id(),
                        system.writes().contains(type) ? Use.Access.WRITE : Use.Access.READ,
                        false,
                        false,
                        false,
                        false,
                        null));
            }
            methods.add(new GameMethod(
                    system.id(),
                    system.name(),
                    new UUID(0, 2),
                    GameMethod.Role.SYSTEM,
                    new GameMethod.Schedule(system.id(), null, true, 1, 0),
                    List.of(),
                    null,
                    uses,
                    List.of()));
        }
        return new Game(
                "demo." + name,
                name,
                60,
                true,
                new Schema(List.copyOf(types.values()), methods, List.of()),
                new SystemGraph(systems),
                List.of());
    }

    private static Layout.Field floatAt(String name, int offset) {
        return new Layout.Field(
                name,
                "float",
                List.of(new Layout.Column(name, "float", 1, offset, 4, null, false)),
                null,
                false,
                false,
                false,
                false);
    }

    /** With the problems that the real rules find. */
    static Report report(Game... games) {
        List<Problem> problems = Arrays.stream(games)
                .flatMap(game -> Stream.concat(
                        SingleWriterRule.check(game.graph(), type -> false).stream(),
                        NoCycleRule.check(game.graph()).stream()))
                .map(diagnostic -> new Problem(diagnostic, "src/demo/Game.java", 7, 5))
                .toList();
        return new Report(problems, List.of(games), List.of(), new Schema(List.of(), List.of(), List.of()));
    }

    static Report hostile() {
        return report(game(
                HOSTILE,
                List.of(
                        system(HOSTILE, HOSTILE),
                        system("end", HOSTILE),
                        system("a_b_$c$", "A"),
                        system("style", "B", "A"))));
    }

    static Path write(Report report, Path folder) throws IOException {
        ReportFiles.write(report, folder);
        return folder;
    }
}
