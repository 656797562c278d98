package dev.mecs.docs;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A program made from a page's Java block, and what the next text block says that it prints or fails with.
 *
 * <p>A block with a package line is a whole program. {@code java add} adds members to the last one, and {@code java
 * replace} replaces its method of the same name. Any other block holds the members of a game, after those of the page's
 * {@code java shared} block. A {@code json prefabs} block is the file {@code example/Foes.json} from then on. The
 * tutorial begins with the starter's game and prefabs.
 */
record Example(String name, String source, String prefabs, String expected) {
    private static final String GAME = """
            package example;

            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;

            @EcsGame
            final class Game {
            %s%s}
            """;

    private static final Path STARTER =
            Page.ROOT.resolve("mecs-diagnostics/src/main/resources/dev/mecs/diagnostics/cli/starter/game");

    static List<Example> on(Page page) {
        List<Example> examples = new ArrayList<>();
        boolean tutorial = page.path().endsWith("tutorial.md");
        String program = tutorial ? starterFile("Gems.java") : "";
        String shared = "";
        String prefabs = tutorial ? starterFile("Things.json") : null;
        boolean afterJava = false;
        for (Page.Block block : page.blocks()) {
            String name = page.path().getFileName() + ": " + block.heading();
            switch (block.info()) {
                case "java shared" -> shared = block.text();
                case "java add" -> examples.add(new Example(name, with(program, block.text()), prefabs, null));
                case "java replace" ->
                    examples.add(new Example(name, with(without(program, block.text()), block.text()), prefabs, null));
                case "java" -> {
                    program = block.text().startsWith("package ") ? block.text() : GAME.formatted(shared, block.text());
                    examples.add(new Example(name, program, prefabs, null));
                }
                case "json prefabs" -> {
                    prefabs = block.text();
                    examples.add(new Example(name, GAME.formatted(shared, ""), prefabs, null));
                }
                case "text" -> {
                    if (afterJava) {
                        Example last = examples.remove(examples.size() - 1);
                        examples.add(new Example(last.name(), last.source(), last.prefabs(), block.text()));
                    }
                }
                default -> assertWithMessage(name).that(block.info()).doesNotContain("java");
            }
            if (!block.info().equals("sh")) afterJava = block.info().matches("java.*|json prefabs");
        }
        return examples;
    }

    private static String starterFile(String name) {
        try {
            return Files.readString(STARTER.resolve(name)).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where its prefabs go, below the folder of prefab files. */
    String prefabFile() {
        return source.startsWith("package game;") ? "game/Things.json" : "example/Foes.json";
    }

    private static String with(String program, String members) {
        return program.substring(0, program.lastIndexOf('}')) + members + "}\n";
    }

    private static String without(String program, String replacement) {
        String method = replacement.replaceFirst("(?s).*?static void (\\w+).*", "$1");
        return program.replaceFirst("(?s)    @\\w+\n    static void " + method + "\\(.*?\n    }\n", "");
    }

    @Override
    public String toString() {
        return name;
    }
}
