package dev.mecs.runtime.internal.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Groups steps into waves whose members share nothing that one of them writes. */
final class Waves {
    private Waves() {}

    /** The wave of each step, from 0. Steps that conflict keep their order, as do those of one system. */
    static int[] of(List<SystemStep> steps) {
        Map<Object, Integer> lastWritten = new HashMap<>();
        Map<Object, Integer> lastUsed = new HashMap<>();
        int[] waves = new int[steps.size()];
        for (int i = 0; i < waves.length; i++) {
            SystemStep step = steps.get(i);
            List<Object> uses = step.routine.uses();
            List<Object> writes = new ArrayList<>(step.written());
            writes.addAll(step.routine.builtTypes());
            writes.add(step.system());
            for (Object used : uses) {
                waves[i] = Math.max(waves[i], lastWritten.getOrDefault(used, -1) + 1);
            }
            for (Object written : writes) {
                waves[i] = Math.max(waves[i], lastUsed.getOrDefault(written, -1) + 1);
            }
            uses.addAll(writes);
            for (Object used : uses) {
                lastUsed.merge(used, waves[i], Math::max);
            }
            for (Object written : writes) {
                lastWritten.put(written, waves[i]);
            }
        }
        return waves;
    }
}
