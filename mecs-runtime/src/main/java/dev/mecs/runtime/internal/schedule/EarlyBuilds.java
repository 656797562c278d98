package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.schedule.setup.Resources;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the derived resources that interpreters, observers and start-up methods read. What the last tick's systems
 * built will not do for them: it came from a state in the middle of that tick, which no snapshot holds.
 *
 * <p>So each such builder has a second step here, which reads the present values and makes an object of its own. In a
 * phase it runs at most once, just before the first call that needs it, and not at all if nothing that it reads has
 * changed. The compiler has made sure that it writes nothing else.
 */
final class EarlyBuilds {
    /** One builder, with those whose resources it reads. */
    final class Build {
        private final SystemStep step;
        private final List<Build> inputs;
        private long builtIn = -1;

        private Build(MethodInstance builder) {
            inputs = neededBy(builder);
            step = SystemStep.of(builder, (Trigger.EachTick) builder.method.trigger());
            for (Build input : inputs) {
                input.step.wakeOnRebuild(step);
            }
        }

        void ensureBuilt() {
            if (builtIn != phase) {
                builtIn = phase;
                for (int i = 0; i < inputs.size(); i++) {
                    inputs.get(i).ensureBuilt();
                }
                schedule.store.publish();
                step.runOnThisThread(schedule.world.commandBuffer());
            }
        }
    }

    /** What the methods that are no systems get. Only the derived resources differ from the systems'. */
    final Resources resources;

    private final Schedule schedule;

    // By the builder's position.
    private final Map<Integer, Build> builds = new HashMap<>();
    private long phase;

    EarlyBuilds(Schedule schedule) {
        this.schedule = schedule;
        resources = schedule.resources.copy();
    }

    /** The builds of the derived resources that a method reads. */
    List<Build> neededBy(MethodInstance reader) {
        List<Build> needed = new ArrayList<>();
        for (Parameter parameter : reader.method.parameters()) {
            if (parameter instanceof Parameter.Shared shared && resources.isDerived(shared.type())) {
                int position = builderOf(shared.type());
                Build build = builds.get(position);
                if (build == null) {
                    build = new Build(MethodInstance.ofEarlyBuild(schedule, position));
                    builds.put(position, build);
                }
                needed.add(build);
            }
        }
        return needed;
    }

    private int builderOf(Class<?> resource) {
        List<MethodDescriptor> methods = schedule.store.typeRegistry().game().methods();
        for (int position = 0; position < methods.size(); position++) {
            for (Parameter parameter : methods.get(position).parameters()) {
                if (parameter instanceof Parameter.Built built && built.type() == resource) return position;
            }
        }
        throw new AssertionError(resource);
    }

    /** Lets each resource be built again. */
    void beginPhase() {
        phase++;
    }

    /** A restore may have changed anything, and a failed tick may have left an object half built. */
    void restored() {
        builds.values().forEach(build -> build.step.restored());
    }
}
