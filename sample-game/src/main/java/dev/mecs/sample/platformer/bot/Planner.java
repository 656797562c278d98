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

/** Chooses a standing hero's next move from what it sees now. */
final class Planner {
    /** How many ticks of delay a pickup is worth. */
    private static final int PICKUP_TICKS = 60;

    private Planner() {}

    private record Box(Position position, Size size) {}

    /**
     * The best safe move that ends nearer to the exit, or else one to where the hero has to wait, unless it is there.
     */
    static Optional<Plan> choose(Route route, Outlook seen, EntityQuery<Sights.Prize> prizes, ReflexesReader reflexes) {
        int lag = reflexes.lag();
        Outlook then = seen.after(lag);
        // A lag is never quite steady, so a move must also be safe a tick sooner or later.
        List<Outlook> nearby = lag == 0 ? List.of() : List.of(seen.after(lag - 1), seen.after(lag + 1));
        Position hero = then.hero();
        // The route was surveyed from the middles of tiles, so that is where to wait, unless a platform is underfoot.
        Move wait = new Move(TileMap.cell(hero.x()) + 0.5f, false);
        return best(route, then, nearby, prizes)
                .or(() -> Optional.of(wait).filter(move -> !then.isRiding() && move.run(hero.x()) != Direction.NONE))
                .map(move -> Plan.of(move, hero, then.path(route.map(), move), reflexes.seenTick()))
                .filter(plan -> plan.runs().length > 0);
    }

    private static Optional<Move> best(
            Route route, Outlook then, List<Outlook> nearby, EntityQuery<Sights.Prize> prizes) {
        Position hero = then.hero();
        List<Box> pickups = new ArrayList<>();
        for (Sights.Prize prize : prizes) {
            if (Math.abs(prize.position().x() - hero.x()) < Move.HORIZON) {
                pickups.add(new Box(prize.position(), prize.size()));
            }
        }
        Move best = null;
        int bestCost = Integer.MAX_VALUE;
        for (Move move : Move.from(hero.x())) {
            List<Position> path = then.path(route.map(), move);
            if (path.isEmpty()) continue;
            int remaining = route.ticksFrom(path.get(path.size() - 1));
            if (remaining >= route.ticksFrom(hero)) continue;
            int cost = path.size() + remaining - PICKUP_TICKS * countTouched(pickups, path);
            if (cost < bestCost
                    && nearby.stream()
                            .noneMatch(other -> other.path(route.map(), move).isEmpty())) {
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
