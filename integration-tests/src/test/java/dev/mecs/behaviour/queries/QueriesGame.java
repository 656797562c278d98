package dev.mecs.behaviour.queries;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;

@EcsGame
final class QueriesGame {
    @Component
    record Mass(int value) {}

    @Component
    record Heat(int value) {}

    @Component
    record Chases(Entity prey) {}

    @Component
    record Hidden() {}

    @Component
    record Charge(int value) {}

    @Component
    record Leads() {}

    @Component
    record Rank(int value) {}

    @Message
    record Run() {}

    @Query
    @Without(Hidden.class)
    interface Visible {
        Entity entity();

        MassReader mass();

        @Maybe
        Heat heat();
    }

    @Query
    interface WasHot {
        @Previous
        HeatReader heat();
    }

    @Query
    interface Charged {
        ChargeWriter charge();
    }

    @Query
    @With(Leads.class)
    interface Leader {
        RankReader rank();
    }

    interface Script {
        void run(EntityQuery<Visible> visible);
    }

    @EcsSystem
    @SuppressWarnings("MECS008")
    static void once(EntityQuery<Visible> visible, @Resource Script script) {
        script.run(visible);
    }

    @EcsSystem
    @With(Leads.class)
    @SuppressWarnings("MECS008")
    static void perEntity(EntityQuery<Visible> visible, @Resource Script script) {
        script.run(visible);
    }

    @Interpreter
    @SuppressWarnings("MECS008")
    static void interpreter(Run run, EntityQuery<Visible> visible, @Resource Script script) {
        script.run(visible);
    }

    @EcsSystem
    static void conduct(HeatWriter heat, Chases chases, EntityQuery<WasHot> others) {
        WasHot prey = others.findOrNull(chases.prey());
        heat.value(prey == null ? -1 : prey.heat().value());
    }

    @EcsSystem
    static void drain(EntityQuery<Charged> all) {
        for (Charged each : all) {
            each.charge().value(Math.max(0, each.charge().value() - 1));
        }
    }

    @EcsSystem
    static void gauge(ChargeReader charge) {}

    @EcsSystem
    @Without(Leads.class)
    static void follow(RankWriter rank, EntityQuery<Leader> leaders) {
        for (Leader leader : leaders) {
            rank.value(leader.rank().value() - 1);
        }
    }
}
