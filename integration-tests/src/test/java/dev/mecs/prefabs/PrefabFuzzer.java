package dev.mecs.prefabs;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Build;
import dev.mecs.testing.Fuzzer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A prefab file either compiles, and then each of its prefabs spawns, or gets MECS018 and no other error. */
public final class PrefabFuzzer extends Fuzzer {
    private static final String SEED = """
            {"A":{"Health":{"points":5},"Enemy":{},"@children":[{"Weapon":{"rounds":1}},"C"]},
            "B":{"@extends":"A","@formerly":["Z"],"Box":{"min":{"x":-1.5e3}},}, // Comment
            "C":{"Every":{"flag":true,"tiny":-7,"letter":"x","big":"12","wide":"NaN","entity":null,"mood":"CALM",
            "text":"é\\n","path":[{"y":2}],"longs":[1,2]}}}""";

    private final Dungeon dungeon;

    PrefabFuzzer(Path folder) {
        dungeon = new Dungeon(folder);
    }

    public static void main(String[] args) throws Exception {
        new PrefabFuzzer(Path.of("prefabs")).writeSeeds(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        new PrefabFuzzer(Path.of("prefabs")).feed(input);
    }

    @Override
    protected List<byte[]> seeds() {
        return List.of(SEED.getBytes(UTF_8), SEED.getBytes(UTF_16));
    }

    @Override
    protected boolean feed(byte[] input) throws Exception {
        Files.write(dungeon.file("demo/Foes.json"), input);
        Compilation compilation = dungeon.compile("");
        compilation
                .errors()
                .forEach(error -> assertThat(error.getMessage(Locale.ROOT)).startsWith("[MECS018] demo/Foes.json"));
        if (!compilation.errors().isEmpty()) return false;
        GameRegistry game = Build.registry(Build.load(compilation), "demo.Game");
        try (Simulation sim = Simulation.builder(game).build()) {
            game.prefabs().values().forEach(sim.edit()::spawn);
            assertThat(sim.entities().size()).isAtLeast(game.prefabs().size());
        }
        return true;
    }
}
