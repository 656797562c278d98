package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.sample.platformer.sim.Collision;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.Size;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses a bot's next {@link Move}, by simulating each candidate from where the hero is. */
final class Planner {
    /** How many ticks of delay a pickup is worth. */
    private static final int PICKUP_TICKS = 60;

    private Planner() {}

    private record Box(Position position, Size size) {}

    /**
     * The best safe move that ends nearer to the exit. If there is none, a move to the centre of the hero's tile to
     * wait there, unless the hero is there already.
     */
    static Optional<Plan> choose(
            Route route, Surroundings seen, EntityQuery<BotQueries.PickupBody> pickupBodies, long tick) {
        Position hero = seen.hero();
        // The route was computed from the centres of tiles, so the hero waits at one, unless it is riding a platform.
        Move wait = new Move(TileMap.cell(hero.x()) + 0.5f, false);
        return best(route, seen, pickupBodies)
                .or(() -> Optional.of(wait).filter(move -> !seen.isRiding() && move.run(hero.x()) != Direction.NONE))
                .map(move -> Plan.of(move, hero, seen.path(route.map(), move), tick))
                .filter(plan -> plan.runs().length > 0);
    }

    private static Optional<Move> best(
            Route route, Surroundings seen, EntityQuery<BotQueries.PickupBody> pickupBodies) {
        Position hero = seen.hero();
        List<Box> pickups = new ArrayList<>();
        for (BotQueries.PickupBody body : pickupBodies) {
            if (Math.abs(body.position().x() - hero.x()) < Move.HORIZON) {
                pickups.add(new Box(body.position(), body.size()));
            }
        }
        Move best = null;
        int bestCost = Integer.MAX_VALUE;
        for (Move move : Move.from(hero.x())) {
            List<Position> path = seen.path(route.map(), move);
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
