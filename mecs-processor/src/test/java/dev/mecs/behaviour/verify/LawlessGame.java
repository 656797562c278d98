package dev.mecs.behaviour.verify;

import dev.mecs.annotations.Builds;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scratch;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Each system but the first two breaks one law. */
@EcsGame
@SuppressWarnings({"MECS008", "MECS011"})
final class LawlessGame {
    @Component
    record Seed(int value) {}

    @Component
    record Honest(int value) {}

    @Component
    record Counted(int value) {}

    @Component
    record Tuned(int value) {}

    @Component
    record Summed(int value) {}

    @Component
    record Crowded(int value) {}

    @Component
    record Dealt(int value) {}

    @Component
    record Kept(int value) {}

    @Message
    record Report(int value) {}

    @Message
    record Poke(@Recipient Entity entity) {}

    static final class Memo {
        final Map<Integer, Integer> squares = new HashMap<>();
        int sum;
        SeedReader kept;
    }

    static final class Roster {
        final List<Integer> seeds = new ArrayList<>();
    }

    @Query
    interface Seeded {
        SeedReader seed();
    }

    static int counter;
    static int tuning;

    @EcsSystem
    static void honest(HonestWriter honest, SeedReader seed, @Scratch Memo memo, Rng rng, Commands commands) {
        honest.value(honest.value() + memo.squares.computeIfAbsent(seed.value(), n -> n * n) + rng.nextInt(9));
        commands.send(new Report(honest.value()));
        commands.spawn(new Kept(honest.value()));
    }

    @EcsSystem
    static void readRoster(CrowdedWriter crowded, @Resource Roster roster) {
        crowded.value(roster.seeds.size());
    }

    @EcsSystem
    static void countInStatic(CountedWriter counted) {
        counted.value(counter++);
    }

    @EcsSystem
    static void sendStatic(SeedReader seed, Commands commands) {
        commands.send(new Report(counter++));
    }

    @EcsSystem
    static void readStatic(TunedWriter tuned) {
        tuned.value(tuning);
    }

    @EcsSystem
    static void sumInScratch(SummedWriter summed, SeedReader seed, @Scratch Memo memo) {
        memo.sum += seed.value();
        summed.value(memo.sum);
    }

    @EcsSystem
    static void neverClear(@Builds Roster roster, EntityQuery<Seeded> all) {
        all.forEach(each -> roster.seeds.add(each.seed().value()));
    }

    @EcsSystem
    static void changeResource(DealtWriter dealt, @Resource AtomicInteger deck) {
        dealt.value(deck.incrementAndGet());
    }

    @EcsSystem
    static void keepAccessor(KeptWriter kept, SeedReader seed, @Scratch Memo memo) {
        if (memo.kept == null) {
            memo.kept = seed;
        }
        kept.value(memo.kept.value());
    }

    @Interpreter
    static void keepInInterpreter(Poke poke, SeedReader seed, @Scratch Memo memo) {
        if (memo.kept == null) {
            memo.kept = seed;
        }
        memo.sum = memo.kept.value();
    }

    @EcsSystem
    static void keepResult(EntityQuery<Seeded> all, Commands commands) {
        Seeded best = null;
        for (Seeded each : all) {
            if (best == null || each.seed().value() > best.seed().value()) {
                best = each;
            }
        }
        commands.send(new Report(best.seed().value()));
    }
}
