package dev.mecs.runtime.internal.schedule.setup;

import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects behind {@code @Resource} and {@code @Builds} parameters. */
public final class Resources {
    private final Map<Class<?>, Object> objects;
    private Set<Class<?>> derived = Set.of();

    private Resources(Map<Class<?>, Object> objects) {
        this.objects = new HashMap<>(objects);
    }

    /** Makes the derived resources, and checks that every method that will run has its fixed ones. */
    public static Resources of(GameDescriptor game, Settings settings) {
        Resources resources = new Resources(settings.resources());
        Set<Class<?>> derived = new HashSet<>();
        Map<Class<?>, MethodDescriptor> leftOut = new HashMap<>();
        for (int position = 0; position < game.methods().size(); position++) {
            MethodDescriptor method = game.methods().get(position);
            for (Parameter parameter : method.parameters()) {
                if (parameter instanceof Parameter.Built built
                        && !settings.enabled().contains(position)) {
                    leftOut.put(built.type(), method);
                }
                if (parameter instanceof Parameter.Built built
                        && settings.resources().containsKey(built.type())) {
                    throw new IllegalStateException(
                            built.type().getSimpleName() + " was given as a fixed resource, but "
                                    + game.displayName(method) + " builds it. Leave it out of the builder.");
                }
                if (parameter instanceof Parameter.Built built) {
                    derived.add(built.type());
                    resources.renew(built);
                }
            }
        }
        resources.derived = Set.copyOf(derived);
        for (int position : settings.enabled()) {
            MethodDescriptor method = game.methods().get(position);
            for (Parameter parameter : method.parameters()) {
                if (parameter instanceof Parameter.Shared shared) {
                    resources.checkHas(game, method, shared.type(), leftOut.get(shared.type()));
                }
            }
        }
        return resources;
    }

    private void checkHas(
            GameDescriptor game, MethodDescriptor reader, Class<?> type, @Nullable MethodDescriptor absentBuilder) {
        if (absentBuilder != null || !objects.containsKey(type)) {
            String name = type.getSimpleName();
            throw new IllegalStateException(game.displayName(reader) + " needs the resource " + name
                    + (absentBuilder != null
                            ? ", which " + game.displayName(absentBuilder) + " builds. Name that in only(...) too."
                            : ", which was not given. Call resource(" + name
                                    + ".class, value) on the builder, or add a system that @Builds it."));
        }
    }

    /** The same objects. Renewing one of the copy's leaves this as it is. */
    public Resources copy() {
        Resources copy = new Resources(objects);
        copy.derived = derived;
        return copy;
    }

    public boolean isDerived(Class<?> type) {
        return derived.contains(type);
    }

    /**
     * Replaces a derived resource with a new object. Every key is there from the start, so other threads may look up
     * theirs meanwhile.
     */
    public Object renew(Parameter.Built built) {
        Object made = built.constructor().get();
        objects.put(built.type(), made);
        return made;
    }

    public Object get(Class<?> type) {
        return Objects.requireNonNull(objects.get(type));
    }
}
