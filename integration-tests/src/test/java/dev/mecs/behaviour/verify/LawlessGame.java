package dev.mecs.behaviour.verify;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scratch;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Rng;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Each system but the first breaks one law. */
@EcsGame
@SuppressWarnings("MECS008")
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
    record Dealt(int value) {}

    @Component
    record Kept(int value) {}

    @Message
    record Report(int value) {}

    static final class Memo {
        final Map<Integer, Integer> squares = new HashMap<>();
        int sum;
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
    static void changeResource(DealtWriter dealt, @Resource AtomicInteger deck) {
        dealt.value(deck.incrementAndGet());
    }
}
