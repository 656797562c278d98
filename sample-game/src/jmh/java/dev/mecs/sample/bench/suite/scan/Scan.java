package dev.mecs.sample.bench.suite.scan;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Query;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.bench.suite.unit.HealthReader;
import dev.mecs.sample.bench.suite.unit.PositionReader;
import dev.mecs.sample.bench.suite.unit.Units;

/** Each tick one method adds up every entity's health, weighted by its distance from a guard who walks a beat. */
@EcsGame(modules = Units.class)
final class Scan {
    /** The ticks after which the guard is back at the start. */
    static final int BEAT = 64;

    /** The sum over all ticks, so that a skipped one would show. */
    @Component(singleton = true)
    record Survey(long total) {}

    @Query
    interface Target {
        PositionReader position();

        HealthReader health();
    }

    private Scan() {}

    @EcsSystem
    static void survey(SurveyWriter survey, EntityQuery<Target> targets, Tick tick) {
        float guard = guard(tick.number());
        long sum = 0;
        for (Target target : targets) {
            sum += weight(
                    guard,
                    target.position().x(),
                    target.position().y(),
                    target.health().points());
        }
        survey.total(survey.total() + sum);
    }

    /** Where the guard is, along the diagonal. */
    static float guard(long tick) {
        return tick % BEAT;
    }

    /** A whole number, so that the order of adding does not matter. */
    static int weight(float guard, float x, float y, int points) {
        int distance = (int) (Math.abs(x - guard) + Math.abs(y - guard));
        return distance * points;
    }
}
