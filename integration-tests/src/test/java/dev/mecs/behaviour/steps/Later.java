package dev.mecs.behaviour.steps;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Step;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Tick;

/** A module that is itself a system. */
@EcsSystem(every = 2)
final class Later {
    @Step(1)
    static void count(Tick tick, @Resource Log log) {
        log.add(tick.number());
    }
}
