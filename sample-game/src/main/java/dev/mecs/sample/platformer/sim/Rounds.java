package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Resource;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Rng;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.Tick;
import java.util.List;

/**
 * Starts a new round when a player asks for one. It resets the entities within the same simulation, so players stay
 * connected and a recording goes on.
 */
final class Rounds {
    private Rounds() {}

    @Interpreter
    static void restart(
            Restart restart,
            Sender sender,
            ProgressWriter progress,
            EntityLibrary library,
            @Resource TileMap map,
            Tick tick,
            Rng rng) {
        List<Entity> players = library.with(Score.class);
        List<Integer> numbers = players.stream()
                .map(player -> library.get(player, Owner.class).player())
                .sorted()
                .toList();
        int rank = numbers.indexOf(sender.player());
        if (rank < 0 || (rank > 0 && !progress.finished())) return;
        progress.set(new Progress(false, tick.number(), 0));
        library.with(Position.class).forEach(library::destroy);
        Cave.populate(library, map, rng);
        for (Entity player : players) {
            library.set(player, new Score(0, 0));
            library.remove(player, Escaped.class);
            Heroes.spawn(library, player);
        }
    }
}
