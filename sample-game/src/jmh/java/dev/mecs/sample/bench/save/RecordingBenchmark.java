package dev.mecs.sample.bench.save;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.cli.LocalBots;
import dev.mecs.sample.platformer.bot.Bots;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Steer;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The mean tick of a four-player platformer game. The scripted players decide beforehand, so they are not timed. */
@State(Scope.Thread)
@OperationsPerInvocation(RecordingBenchmark.TICKS)
public class RecordingBenchmark extends Measured {
    static final int TICKS = 1800;

    /** No recording, the default one, or one that traces no values. */
    @Param({"off", "on", "untraced"})
    public String recording;

    private final Steer[][] script = new Steer[TICKS][Platformer.MAX_PLAYERS];
    private Simulation sim;
    private Snapshot start;
    private long checksum;
    private Path file;
    private Closeable open;

    @Setup
    public void rehearse() throws IOException {
        TileMap map = Levels.cave();
        Simulation.Builder builder = Simulation.builder(game()).resource(TileMap.class, map);
        try (Simulation rehearsal = builder.build();
                Runner runner = Runner.of(rehearsal)) {
            LocalBots localBots = new LocalBots(runner, Bots.builder(map), 1, Platformer.MAX_PLAYERS);
            start = rehearsal.snapshot();
            runner.beforeTick(() -> noteInput(rehearsal));
            while (rehearsal.tickNumber() < TICKS) {
                runner.step();
                runner.update(0);
            }
            checksum = rehearsal.checksum();
            localBots.close();
        }
        // Another simulation, since one whose checksum has been taken keeps track of changes for the next.
        sim = builder.build();
        file = Files.createTempFile("mecs-bench", ".recording");
        open = () -> {};
    }

    /** The game to play. */
    protected GameRegistry game() {
        return PlatformerRegistry.get();
    }

    private void noteInput(Simulation rehearsal) {
        for (Pending input : SnapshotEditor.of(rehearsal.snapshot()).pending()) {
            if (input.kind() == Pending.Kind.INPUT && input.player() > 0) {
                Value steer = input.values().get(0);
                script[(int) rehearsal.tickNumber()][input.player() - 1] = new Steer(
                        (Entity) steer.get("hero"),
                        Direction.valueOf((String) steer.get("run")),
                        (Boolean) steer.get("jump"),
                        (Boolean) steer.get("fire"));
            }
        }
    }

    @Setup(Level.Iteration)
    public void startRecording() throws IOException {
        open.close();
        if (!recording.equals("off")) {
            open = recording.equals("on") ? sim.record(file) : sim.record(file, 600, 0);
        }
    }

    @Benchmark
    public void tick() {
        sim.restore(start);
        for (Steer[] inputs : script) {
            play(sim, inputs);
        }
    }

    private static void play(Simulation game, Steer[] inputs) {
        for (int player = 1; player <= inputs.length; player++) {
            if (inputs[player - 1] != null) {
                game.submit(player, inputs[player - 1]);
            }
        }
        game.tick();
    }

    @TearDown
    public void checkGame() throws IOException {
        open.close();
        check(sim.checksum() == checksum, "the end of the game");
        sim.close();
        Files.delete(file);
    }
}
