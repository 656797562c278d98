package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.EntityQuery;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;

/** A standing hero and the platforms near it, at one moment. */
record Outlook(Position hero, List<Shuttle> platforms) {
    private static final float SECONDS = 1f / Platformer.TICKS_PER_SECOND;

    static Outlook of(EntityQuery<Sights.Deck> decks, Position hero) {
        return new Outlook(
                hero,
                Shuttle.all(decks).stream()
                        .filter(platform -> platform.passesNear(hero))
                        .toList());
    }

    /** How things will be after that many ticks in which the hero does nothing. */
    Outlook after(int ticks) {
        Position carried = hero;
        List<Shuttle> moved = new ArrayList<>();
        for (Shuttle platform : platforms) {
            Shuttle later = platform;
            for (int i = 0; i < ticks; i++) later = later.next(SECONDS);
            moved.add(later);
            if (ticks > 0 && platform.carries(hero)) {
                carried = new Position(
                        hero.x() + later.position().x() - platform.position().x(), later.riderY());
            }
        }
        return new Outlook(carried, moved);
    }

    boolean isRiding() {
        return platforms.stream().anyMatch(platform -> platform.carries(hero));
    }

    /** The hero's position in each tick of a move, or none if that is fatal or does not arrive. */
    List<Position> path(TileMap map, Move move) {
        return Forecast.path(map, platforms, hero, move).orElse(List.of());
    }
}
