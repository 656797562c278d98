package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.sample.platformer.sim.Collision;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses a standing hero's next move from what it sees now. */
final class Planner {
    /** How many ticks of delay a pickup is worth. */
    private static final int PICKUP_TICKS = 60;

    private Planner() {}

    private record Box(Position position, Size size) {}

    /** The best safe move that ends nearer to the exit, or nothing if the hero has to wait. */
    static Optional<Move> choose(
            Route route, EntityQuery<Sights.Deck> decks, EntityQuery<Sights.Prize> prizes, Position hero) {
        List<Shuttle> platforms = Shuttle.all(decks).stream()
                .filter(platform -> platform.passesNear(hero))
                .toList();
        List<Box> pickups = new ArrayList<>();
        for (Sights.Prize prize : prizes) {
            if (Math.abs(prize.position().x() - hero.x()) < Move.HORIZON) {
                pickups.add(new Box(prize.position(), prize.size()));
            }
        }
        Move best = null;
        int bestCost = Integer.MAX_VALUE;
        for (Move move : Move.from(hero.x())) {
            List<Position> path =
                    Forecast.path(route.map(), platforms, hero, move).orElse(List.of());
            if (path.isEmpty()) continue;
            int remaining = route.ticksFrom(path.get(path.size() - 1));
            if (remaining >= route.ticksFrom(hero)) continue;
            int cost = path.size() + remaining - PICKUP_TICKS * countTouched(pickups, path);
            if (cost < bestCost) {
                best = move;
                bestCost = cost;
            }
        }
        return Optional.ofNullable(best);
    }

    private static int countTouched(List<Box> pickups, List<Position> path) {
        int touched = 0;
        for (Box pickup : pickups) {
            Position at = pickup.position();
            Size size = pickup.size();
            if (path.stream().anyMatch(p -> Collision.overlap(p.x() - at.x(), p.y() - at.y(), Heroes.SIZE, size))) {
                touched++;
            }
        }
        return touched;
    }
}
