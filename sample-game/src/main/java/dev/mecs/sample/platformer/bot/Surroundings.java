package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;

/** The position of a standing hero and the platforms near it at one tick. A bot plans its next move from this. */
record Surroundings(Position hero, List<PlatformState> platforms) {
    private static final float SECONDS = 1f / Platformer.TICKS_PER_SECOND;

    static Surroundings of(EntityQuery<BotQueries.PlatformBody> platformBodies, Position hero) {
        return new Surroundings(
                hero,
                PlatformState.all(platformBodies).stream()
                        .filter(platform -> platform.passesNear(hero))
                        .toList());
    }

    /** The state after that many ticks in which the hero does nothing. */
    Surroundings after(int ticks) {
        Position carried = hero;
        List<PlatformState> moved = new ArrayList<>();
        for (PlatformState platform : platforms) {
            PlatformState later = platform;
            for (int i = 0; i < ticks; i++) later = later.next(SECONDS);
            moved.add(later);
            if (ticks > 0 && platform.carries(hero)) {
                carried = new Position(
                        hero.x() + later.position().x() - platform.position().x(), later.riderY());
            }
        }
        return new Surroundings(carried, moved);
    }

    boolean isRiding() {
        return platforms.stream().anyMatch(platform -> platform.carries(hero));
    }

    /** The hero's position in each tick of a move, or none if that is fatal or does not arrive. */
    List<Position> path(TileMap map, Move move) {
        return MoveSimulator.path(map, platforms, hero, move).orElse(List.of());
    }
}
