package dev.mecs.runtime.internal.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups systems into stages that may each run in parallel. No system in a stage uses anything that another in it
 * writes.
 */
final class Stages {
    private Stages() {}

    /** The stage of each step, from 0. Steps that conflict keep their order, as do those of one system. */
    static int[] of(List<SystemStep> steps) {
        Map<Object, Integer> lastWritten = new HashMap<>();
        Map<Object, Integer> lastUsed = new HashMap<>();
        int[] stages = new int[steps.size()];
        for (int i = 0; i < stages.length; i++) {
            SystemStep step = steps.get(i);
            List<Object> uses = step.instance.uses();
            List<Object> writes = new ArrayList<>(step.written());
            writes.addAll(step.instance.builtTypes());
            writes.add(step.system());
            for (Object used : uses) {
                stages[i] = Math.max(stages[i], lastWritten.getOrDefault(used, -1) + 1);
            }
            for (Object written : writes) {
                stages[i] = Math.max(stages[i], lastUsed.getOrDefault(written, -1) + 1);
            }
            uses.addAll(writes);
            for (Object used : uses) {
                lastUsed.merge(used, stages[i], Math::max);
            }
            for (Object written : writes) {
                lastWritten.put(written, stages[i]);
            }
        }
        return stages;
    }
}
