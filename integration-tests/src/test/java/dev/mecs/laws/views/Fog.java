package dev.mecs.laws.views;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import java.util.HashMap;
import java.util.Map;

/** A game with every scope, and a view that keeps state of its own on what it sees. */
@EcsGame
final class Fog {
    @Component
    record Spot(float x, double y) {}

    @Component
    record Drift(float x) {}

    @Component
    record Flag() {}

    @Component
    record Name(@Capacity(6) String text) {}

    @Component
    record Follows(@Relation Entity leader) {}

    @Component(scope = Scope.OWNER)
    record Hand(int card) {}

    @Component(scope = Scope.SERVER)
    record Secret(int value) {}

    @Component(singleton = true)
    record Score(int points) {}

    @Component(singleton = true, scope = Scope.SERVER)
    record Deck(int top) {}

    @Component(scope = Scope.VIEW)
    record Sprite(Entity of) {}

    @Component(scope = Scope.VIEW)
    record Shadow(@Relation(onDestroy = OnDestroy.DESTROY) Entity of) {}

    @EcsSystem
    static void move(SpotWriter spot, DriftReader drift) {
        spot.x(spot.x() + drift.x());
    }

    @EcsView(game = Fog.class)
    static final class Eye {
        @OnAdded(Spot.class)
        static void dress(Entity entity, EntityLibrary library) {
            library.set(entity, new Sprite(entity));
            if (library.referrers(entity, Shadow.class).isEmpty()) {
                library.spawn(new Shadow(entity));
            }
        }

        @OnRemoved(Spot.class)
        static void undress(Entity entity, EntityLibrary library) {
            if (!library.has(entity, Spot.class)) {
                library.remove(entity, Sprite.class);
                library.referrers(entity, Shadow.class).forEach(library::destroy);
            }
        }

        @ViewSystem
        static void draw(Entity entity, @Interpolated SpotReader spot, SpriteReader sprite, @Resource Canvas canvas) {
            canvas.drawn.put(sprite.of(), spot.toRecord());
        }
    }

    static final class Canvas {
        final Map<Entity, Spot> drawn = new HashMap<>();
    }
}
