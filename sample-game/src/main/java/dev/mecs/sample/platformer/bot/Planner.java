package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.sample.platformer.sim.Collision;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Pickup;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Size;
import java.util.List;
import java.util.Optional;

/** Chooses a standing hero's next move from what it sees now. */
final class Planner {
    /** How many ticks of delay a pickup is worth. */
    private static final int PICKUP_TICKS = 60;

    private Planner() {}

    /** The best safe move that ends nearer to the exit, or nothing if the hero has to wait. */
    static Optional<Move> choose(Route route, Entities entities, Position hero) {
        List<Shuttle> platforms = Shuttle.all(entities).stream()
                .filter(platform -> platform.passesNear(hero))
                .toList();
        List<Entity> pickups = entities.with(Pickup.class).stream()
                .filter(pickup -> Math.abs(entities.get(pickup, Position.class).x() - hero.x()) < Move.HORIZON)
                .toList();
        Move best = null;
        int bestCost = Integer.MAX_VALUE;
        for (Move move : Move.from(hero.x())) {
            List<Position> path =
                    Forecast.path(route.map(), platforms, hero, move).orElse(List.of());
            if (path.isEmpty()) continue;
            int remaining = route.ticksFrom(path.get(path.size() - 1));
            if (remaining >= route.ticksFrom(hero)) continue;
            int cost = path.size() + remaining - PICKUP_TICKS * countTouched(entities, pickups, path);
            if (cost < bestCost) {
                best = move;
                bestCost = cost;
            }
        }
        return Optional.ofNullable(best);
    }

    private static int countTouched(Entities entities, List<Entity> pickups, List<Position> path) {
        int touched = 0;
        for (Entity pickup : pickups) {
            Position at = entities.get(pickup, Position.class);
            Size size = entities.get(pickup, Size.class);
            if (path.stream().anyMatch(p -> Collision.overlap(p.x() - at.x(), p.y() - at.y(), Heroes.SIZE, size))) {
                touched++;
            }
        }
        return touched;
    }
}
