package dev.mecs.behaviour.leftovers;

import dev.mecs.annotations.Builds;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scratch;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Rng;
import java.util.Map;
import java.util.TreeMap;

/** No method clears its {@code @Builds} or {@code @Scratch} object. */
@EcsGame
final class LeftoversGame {
    @Component
    record Weight(int grams) {}

    @Component
    record Total(int grams) {}

    @Component
    record Running(int grams) {}

    @Component
    record Square(int grams) {}

    @Component(singleton = true)
    record Load(int grams) {}

    @Component(singleton = true)
    record Knocks(int heard) {}

    @Message
    record Knock() {}

    static final class Sum {
        int grams;
    }

    static final class Memo {
        final Map<Integer, Integer> squares = new TreeMap<>();
    }

    @Query
    interface Weighed {
        WeightReader weight();
    }

    @EcsSystem
    static void build(@Builds Sum sum, EntityQuery<Weighed> all, @Scratch Sum buffer) {
        all.forEach(each -> buffer.grams += each.weight().grams());
        sum.grams += buffer.grams;
    }

    @EcsSystem
    static void read(TotalWriter total, @Resource Sum sum) {
        total.grams(sum.grams);
    }

    @EcsSystem
    static void forEachEntity(RunningWriter running, WeightReader weight, @Scratch Sum sum) {
        sum.grams += weight.grams();
        running.grams(sum.grams);
    }

    @EcsSystem
    static void oncePerTick(LoadWriter load, EntityQuery<Weighed> all, @Scratch Sum sum) {
        all.forEach(each -> sum.grams += each.weight().grams());
        load.grams(sum.grams);
    }

    @EcsSystem
    static void remember(SquareWriter square, WeightReader weight, Rng rng, @Scratch Memo memo) {
        square.grams(square.grams() + memo.squares.computeIfAbsent(weight.grams(), n -> n * n) + rng.nextInt(9));
    }

    @Message
    record Time(long nanos) {}

    private static long clock;

    @EcsSystem
    @SuppressWarnings("MECS008")
    static void tellTime(Commands commands) {
        commands.send(new Time(clock++));
    }

    @Interpreter
    static void knock(Knock knock, KnocksWriter knocks, @Scratch Sum sum) {
        knocks.heard(++sum.grams);
    }
}
