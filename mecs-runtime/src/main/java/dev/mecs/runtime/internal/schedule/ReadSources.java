package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.store.Blend;
import dev.mecs.runtime.internal.store.Layer;
import dev.mecs.runtime.internal.store.Layers;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Trigger;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Picks the layer that each read uses. A {@code @Previous} read needs a copy only if the type may already have been
 * written when it runs. In the usual case, a reader that breaks a cycle and so runs first, it costs nothing.
 */
final class ReadSources {
    private final Layers layers;
    private final IdentityHashMap<ComponentFactory<?>, Integer> firstWriter = new IdentityHashMap<>(4);
    private final Map<ComponentFactory<?>, Layer> copies = new LinkedHashMap<>();

    private final Map<List<Object>, Blend.Copies> blends = new LinkedHashMap<>();

    /** Adds the copies that these methods need to {@code layers}. */
    ReadSources(Layers layers, Set<Integer> enabled) {
        this.layers = layers;
        List<MethodDescriptor> methods = layers.catalog().game().methods();
        for (int position : enabled) {
            if (methods.get(position).trigger() instanceof Trigger.EachTick) {
                forEachAccess(methods.get(position), position, true);
                forEachAccess(methods.get(position), position, false);
            }
        }
    }

    private void forEachAccess(MethodDescriptor method, int position, boolean writes) {
        for (Parameter parameter : method.parameters()) {
            for (Parameter part : parameter.parts()) {
                if (part instanceof Parameter.Access access && access.writes() == writes) {
                    if (writes) {
                        firstWriter.putIfAbsent(access.component(), position);
                    } else {
                        layerOf(position, access, part != parameter);
                    }
                }
            }
        }
    }

    Collection<Blend.Copies> blends() {
        return blends.values();
    }

    Collection<Layer> copies() {
        return copies.values();
    }

    /** The layer for a parameter of the method at that position, or for a term of one of its queries. */
    Layer layerOf(int position, Parameter.Access access, boolean inQuery) {
        ComponentFactory<?> component = access.component();
        Integer writer = firstWriter.get(component);
        boolean inSystem = layers.catalog().game().methods().get(position).trigger() instanceof Trigger.EachTick;
        Float snap = access.snap();
        if (snap != null && inSystem) {
            return blends.computeIfAbsent(
                            List.of(component, snap),
                            key -> Blend.Copies.add(layers, layers.catalog().indexOf(component), snap))
                    .blended();
        }
        // A row is staged before its own system writes it, so the first writer sees its own old value for free.
        if (!access.previous()
                || !inSystem
                || writer == null
                || writer > position
                || (writer == position && access.own() && !inQuery)) {
            return layers.values(component);
        }
        Layer copy = copies.get(component);
        if (copy == null) {
            copy = layers.addCopy(layers.catalog().indexOf(component));
            copies.put(component, copy);
        }
        return copy;
    }
}
