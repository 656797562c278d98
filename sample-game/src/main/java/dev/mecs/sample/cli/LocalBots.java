package dev.mecs.sample.cli;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Runs bots that play in a local simulation. Each has its own view, which is updated before every tick. */
public final class LocalBots implements AutoCloseable {
    private final List<View> bots = new ArrayList<>();

    /** Adds a bot for each player number in the range, and for any higher number that a loaded game has. */
    public LocalBots(Runner runner, View.Builder builder, int firstPlayer, int lastPlayer) {
        Simulation sim = runner.simulation();
        NavigableSet<Integer> players = new TreeSet<>();
        for (int player = firstPlayer; player <= lastPlayer; player++) players.add(player);
        for (Entity entity : sim.entities().with(Owner.class)) {
            players.add(sim.entities().get(entity, Owner.class).player());
        }
        for (int player : players.tailSet(firstPlayer)) bots.add(builder.join(sim, player));
        runner.beforeTick(() -> bots.forEach(bot -> bot.update(1.0 / sim.game().ticksPerSecond())));
    }

    @Override
    public void close() {
        bots.forEach(View::close);
    }
}
