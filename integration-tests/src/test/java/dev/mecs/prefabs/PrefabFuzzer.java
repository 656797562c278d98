package dev.mecs.prefabs;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Build;
import dev.mecs.testing.Fuzzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A prefab file either compiles, and then each of its prefabs spawns, or gets MECS018 and no other error. Every input
 * is read and resolved, and only some are compiled, since that is so much slower.
 */
public final class PrefabFuzzer extends Fuzzer {
    private static final String SEED = """
            {"A":{"Health":{"points":5},"Enemy":{},"@children":[{"Weapon":{"rounds":1}},"C"]},
            "B":{"@extends":"A","@formerly":["Z"],"Box":{"min":{"x":-1.5e3}},}, // Comment
            "C":{"Every":{"flag":true,"tiny":-7,"letter":"x","big":"12","wide":"NaN","entity":null,"mood":"CALM",
            "text":"é\\n","path":[{"y":2}],"longs":[1,2]}}}""";

    private static final int INPUTS_PER_COMPILATION = 128;

    private static PrefabFuzzer instance;

    private final Dungeon dungeon;
    private final QuickPrefabCheck quickCheck = new QuickPrefabCheck();

    PrefabFuzzer(Path folder) throws IOException {
        dungeon = new Dungeon(folder);
    }

    public static void main(String[] args) throws Exception {
        new PrefabFuzzer(Path.of("prefabs")).writeSeeds(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        if (instance == null) instance = new PrefabFuzzer(Path.of("prefabs"));
        instance.feed(input);
    }

    @Override
    protected List<byte[]> seeds() {
        return List.of(SEED.getBytes(UTF_8), SEED.getBytes(UTF_16));
    }

    @Override
    protected boolean feed(byte[] input) throws Exception {
        Files.write(dungeon.file("demo/Foes.json"), input);
        List<String> errors = quickCheck.errorsIn(dungeon.folder());
        errors.forEach(error -> assertThat(error).startsWith("[MECS018] demo/Foes.json"));
        // The choice depends on the input alone, so that a failure can be repeated.
        if (Arrays.hashCode(input) % INPUTS_PER_COMPILATION == 0) {
            assertThat(compileAndSpawn()).isEqualTo(errors.isEmpty());
        }
        return errors.isEmpty();
    }

    private boolean compileAndSpawn() throws ReflectiveOperationException {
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
