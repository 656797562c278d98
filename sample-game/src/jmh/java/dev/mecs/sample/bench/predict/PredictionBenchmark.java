package dev.mecs.sample.bench.predict;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Bullet;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Shielded;
import dev.mecs.sample.arena.sim.Foe;
import dev.mecs.sample.arena.sim.Inputs.Steer;
import dev.mecs.sample.bench.Measured;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The arena with a hero who walks and fires: running that 20 ticks ahead, beside one of the server's ticks. */
@State(Scope.Thread)
public class PredictionBenchmark extends Measured {
    private static final int TICKS_AHEAD = 20;

    @Param({"500", "2000", "8000"})
    public int enemies;

    private DelayedPlayer player;
    private Simulation sim;
    private Simulation alone;
    private Snapshot start;

    @Setup
    public void play() {
        player = new DelayedPlayer(ArenaGame.builder(), TICKS_AHEAD - 3);
        sim = player.simulation();
        for (int i = 0; i < 100; i++) player.tick();
        Entity hero = sim.entities().with(Hero.class).get(0);
        sim.edit().set(hero, new Shielded());
        sim.edit().setSingleton(new Match(Phase.PLAYING, Arena.WAVES.size(), 0, 0));
        player.view().send(new Steer(hero, 0.2f, 0, 0, true));
        for (int i = 0; i < 100; i++) player.tick();
        Random random = new Random(1);
        for (int i = 0; i < enemies; i++) {
            sim.edit()
                    .spawn(Foe.GRUB, new Position(random.nextFloat(Arena.WIDTH), random.nextFloat(Arena.CENTRE_Y - 5)));
        }
        player.tick();
        player.freeze();
        start = sim.snapshot();
        alone = ArenaGame.builder().build();
        alone.restore(start);
    }

    /**
     * An update in which nothing has changed, so that applying it is only the reset, the ticks and showing their
     * result.
     */
    @Benchmark
    public void runAhead() {
        player.repeatUpdate();
    }

    /** With no views. It starts again every second, before the enemies have crowded round the hero. */
    @Benchmark
    public void serverTick() {
        alone.tick();
    }

    @Setup(Level.Invocation)
    public void rewind() {
        if (alone.tickNumber() - start.tickNumber() >= Arena.TICKS_PER_SECOND) alone.restore(start);
    }

    @TearDown
    public void checkPrediction() {
        check(
                player.prediction().ticksAhead() == TICKS_AHEAD,
                player.prediction().ticksAhead() + " ticks ahead");
        check(!player.view().entities().with(Bullet.class).isEmpty(), "the bullets");
        player.view().close();
        sim.close();
        alone.close();
    }
}
