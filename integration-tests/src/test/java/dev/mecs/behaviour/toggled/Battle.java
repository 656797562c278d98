package dev.mecs.behaviour.toggled;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.annotations.WithAny;
import dev.mecs.annotations.Without;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Simulation;

/** A game whose status effects are all toggled. */
@EcsGame
final class Battle {
    @Component
    record Health(int points) {}

    @Component
    record Armour() {}

    @Component(toggled = true)
    record Stunned() {}

    @Component(toggled = true)
    record Burning(int heat) {}

    @Component(toggled = true)
    record Taunted(@Relation(onDestroy = OnDestroy.REMOVE) Entity by) {}

    @Component(toggled = true)
    record Summoned(@Relation(onDestroy = OnDestroy.DESTROY) Entity by) {}

    @Component(toggled = true)
    record Curse(@Capacity(400) String words) {}

    @Component(toggled = true)
    record Glow(float size) {}

    /** Shows each {@link Alight} to the {@link Referee}, who may edit. */
    @Message
    record Brawl() {}

    @Message
    record Cheer(@Recipient Entity entity) {}

    @Query
    interface Living {
        Entity entity();

        HealthReader health();

        @Maybe
        BurningReader burning();
    }

    @Query
    @Without(Stunned.class)
    interface Alight {
        Entity entity();

        BurningReader burning();
    }

    /** What a test does at each entity of a {@link Brawl}. */
    interface Referee {
        void visit(Entity entity, int heat, EntityLibrary library);
    }

    private Battle() {}

    static Simulation.Builder running(Simulation.Builder builder, String... methods) {
        return builder.resource(Referee.class, (entity, heat, library) -> {}).only(methods);
    }

    @EcsSystem
    @With(Stunned.class)
    static void with(Entity entity, @Resource Log log) {
        log.add(entity);
    }

    @EcsSystem
    @Without(Stunned.class)
    static void without(Entity entity, HealthReader health, @Resource Log log) {
        log.add(entity);
    }

    @EcsSystem
    @WithAny({Stunned.class, Burning.class, Armour.class})
    static void withAny(Entity entity, @Resource Log log) {
        log.add(entity);
    }

    @EcsSystem
    static void maybe(HealthReader health, @Maybe BurningReader burning, @Resource Log log) {
        log.add(burning == null ? -1 : burning.heat());
    }

    @EcsSystem
    @With(ChildOf.class)
    static void fromParent(Entity entity, @FromParent BurningReader parent, @Resource Log log) {
        log.add(parent == null ? -1 : parent.heat());
    }

    @EcsSystem
    static void cool(BurningWriter burning) {
        burning.heat(Math.max(0, burning.heat() - 1));
    }

    @EcsSystem
    static void previous(BurningReader now, @Previous BurningReader before, @Resource Log log) {
        log.add(before.heat() + " to " + now.heat());
    }

    @EcsSystem
    static void burn(HealthWriter health, BurningReader burning) {
        health.points(health.points() - burning.heat());
    }

    @Interpreter
    @SuppressWarnings({"MECS007", "MECS008"})
    static void brawl(Brawl brawl, EntityQuery<Alight> alight, EntityLibrary library, @Resource Referee referee) {
        for (Alight one : alight) {
            referee.visit(one.entity(), one.burning().heat(), library);
        }
    }

    @Interpreter
    static void cheer(Cheer cheer, EntityLibrary library, Commands commands) {
        commands.send(cheer);
        library.destroy(cheer.entity());
    }

    @OnAdded(Burning.class)
    static void lit(BurningReader burning, @Resource Log log) {
        log.add("lit " + burning.heat());
    }

    @OnChanged(Burning.class)
    static void fanned(BurningReader burning, @Resource Log log) {
        log.add("fanned " + burning.heat());
    }

    @OnRemoved(Burning.class)
    static void quenched(Burning last, @Resource Log log) {
        log.add("quenched " + last.heat());
    }

    @EcsView(game = Battle.class)
    static final class Screen {
        private Screen() {}

        @ViewSystem
        static void draw(@Interpolated GlowReader glow, @Resource Log log) {
            log.add(glow.size());
        }

        @Interpreter
        static void hear(Cheer cheer, BurningReader burning, @Resource Log log) {
            log.add("cheered at " + burning.heat());
        }
    }
}
