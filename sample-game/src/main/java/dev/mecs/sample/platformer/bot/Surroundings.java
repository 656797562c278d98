package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.List;

/** The position of a standing hero and the platforms near it at one tick. A bot plans its next move from this. */
record Surroundings(Position hero, List<PlatformState> platforms) {
    static Surroundings of(EntityQuery<BotQueries.PlatformBody> platformBodies, Position hero) {
        return new Surroundings(
                hero,
                PlatformState.all(platformBodies).stream()
                        .filter(platform -> platform.passesNear(hero))
                        .toList());
    }

    boolean isRiding() {
        return platforms.stream().anyMatch(platform -> platform.carries(hero));
    }

    /** The hero's position in each tick of a move, or none if that is fatal or does not arrive. */
    List<Position> path(TileMap map, Move move) {
        return MoveSimulator.path(map, platforms, hero, move).orElse(List.of());
    }
}
