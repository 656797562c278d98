package dev.mecs.runtime.internal.schedule.setup;

import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides whether each read uses a component's values or a copy, and adds the copies that are needed.
 *
 * <p>A {@code @Previous} read needs one only if the component may already have been written when it runs. In the usual
 * case, a reader that breaks a cycle and so runs first, it costs nothing.
 */
public final class ReadSources {
    private final ColumnSets columnSets;
    private final IdentityHashMap<ComponentFactory<?>, Integer> firstWriter = new IdentityHashMap<>(4);
    private final Map<ComponentFactory<?>, ColumnSet> copies = new LinkedHashMap<>();

    private final Map<List<Object>, InterpolatedCopies> interpolated = new LinkedHashMap<>();

    private final Map<Integer, ColumnSet> confirmed = new LinkedHashMap<>();

    /** Adds the copies that these methods need to {@code columnSets}. */
    public ReadSources(ColumnSets columnSets, Set<Integer> enabled) {
        this.columnSets = columnSets;
        List<MethodDescriptor> methods = columnSets.typeRegistry().game().methods();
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
                        columnSetOf(position, access, part != parameter);
                    }
                }
            }
        }
    }

    public Collection<InterpolatedCopies> interpolated() {
        return interpolated.values();
    }

    public Collection<ColumnSet> confirmed() {
        return confirmed.values();
    }

    public Collection<ColumnSet> copies() {
        return copies.values();
    }

    /** The terms of the method at that position, or of one of its queries, each on the columns that it must use. */
    public List<Term> redirect(List<Term> terms, int position, boolean inQuery) {
        List<Term> redirected = new ArrayList<>();
        for (Term term : terms) {
            redirected.add(new Term(term.position(), term.access(), columnSetOf(position, term.access(), inQuery)));
        }
        return List.copyOf(redirected);
    }

    private ColumnSet columnSetOf(int position, Parameter.Access access, boolean inQuery) {
        ComponentFactory<?> component = access.component();
        Integer writer = firstWriter.get(component);
        boolean inSystem =
                columnSets.typeRegistry().game().methods().get(position).trigger() instanceof Trigger.EachTick;
        int type = columnSets.typeRegistry().indexOf(component);
        if (access.confirmed() && inSystem) {
            return confirmed.computeIfAbsent(type, columnSets::addCopy);
        }
        Float snap = access.snap();
        if (snap != null && inSystem) {
            return interpolated
                    .computeIfAbsent(
                            List.of(component, snap),
                            key -> new InterpolatedCopies(columnSets.addCopy(type), columnSets.addCopy(type), snap))
                    .blended();
        }
        // A row is staged before its own system writes it, so the first writer sees its own old value for free.
        if (!access.previous()
                || !inSystem
                || writer == null
                || writer > position
                || (writer == position && access.own() && !inQuery)) {
            return columnSets.values(component);
        }
        ColumnSet copy = copies.get(component);
        if (copy == null) {
            copy = columnSets.addCopy(type);
            copies.put(component, copy);
        }
        return copy;
    }
}
