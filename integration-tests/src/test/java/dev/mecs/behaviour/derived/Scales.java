package dev.mecs.behaviour.derived;

import dev.mecs.annotations.Builds;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;

/** One builder reads previous values and another reads its resource. Systems and interpreters read both. */
@EcsGame
final class Scales {
    private Scales() {}

    @Component
    record Weight(int grams) {}

    @Component
    record Gain(int grams) {}

    @Component(singleton = true)
    record Readings(int ofSystem, int ofInterpreter, int ofObserver, long digest) {}

    @Message
    record Weigh(int thenAdd) {}

    @Query
    interface Earlier {
        @Previous
        WeightReader weight();
    }

    static final class Sum {
        int grams;
    }

    static final class Doubled {
        int grams;
    }

    @EcsSystem
    static void add(@Builds Sum sum, EntityQuery<Earlier> all) {
        for (Earlier one : all) sum.grams += one.weight().grams();
    }

    @EcsSystem
    static void twice(@Builds Doubled doubled, @Resource Sum sum) {
        doubled.grams = 2 * sum.grams;
    }

    /** Without the {@code @Previous}, this and {@code add} would be a cycle. */
    @EcsSystem
    static void grow(WeightWriter weight, GainReader gain, @Resource Sum sum) {
        if (sum.grams < 1000) weight.grams(weight.grams() + gain.grams());
    }

    @EcsSystem
    static void note(ReadingsWriter readings, @Resource Sum sum) {
        readings.ofSystem(sum.grams);
    }

    @Interpreter
    static void weigh(Weigh weigh, ReadingsWriter readings, @Resource Doubled doubled, EntityLibrary library) {
        readings.ofInterpreter(doubled.grams / 2);
        readings.digest(31 * readings.digest() + doubled.grams);
        if (weigh.thenAdd() != 0) library.spawn(new Weight(weigh.thenAdd()));
    }

    @OnAdded(Weight.class)
    static void arrived(ReadingsWriter readings, @Resource Sum sum) {
        readings.ofObserver(sum.grams);
    }
}
