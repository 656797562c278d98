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
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import java.util.HashMap;
import java.util.Map;

/** A game with every scope, toggled and not, and a view that keeps state of its own on what it sees. */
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

    @Component(toggled = true)
    record Glow(float size) {}

    @Component(toggled = true)
    record Dazed() {}

    @Component(toggled = true)
    record Hunts(@Relation(onDestroy = OnDestroy.REMOVE) Entity prey) {}

    @Component(scope = Scope.OWNER, toggled = true)
    record Trump(byte card) {}

    @Component(scope = Scope.SERVER, toggled = true)
    record Suspect(int level) {}

    @Component(scope = Scope.VIEW, toggled = true)
    record Halo(Entity of) {}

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

    @EcsSystem
    @Without(Dazed.class)
    static void swell(GlowWriter glow) {
        glow.size(Math.min(8, glow.size() + 1));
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

        @OnAdded(Glow.class)
        static void light(Entity entity, EntityLibrary library) {
            library.set(entity, new Halo(entity));
        }

        @OnRemoved(Glow.class)
        static void dim(Entity entity, EntityLibrary library) {
            if (!library.has(entity, Glow.class)) library.remove(entity, Halo.class);
        }

        @ViewSystem
        static void shine(HaloReader halo, @Interpolated GlowReader glow, @Resource Canvas canvas) {
            canvas.lit.put(halo.of(), glow.toRecord());
        }

        @ViewSystem
        static void draw(Entity entity, @Interpolated SpotReader spot, SpriteReader sprite, @Resource Canvas canvas) {
            canvas.drawn.put(sprite.of(), spot.toRecord());
        }
    }

    static final class Canvas {
        final Map<Entity, Spot> drawn = new HashMap<>();
        final Map<Entity, Glow> lit = new HashMap<>();
    }
}
