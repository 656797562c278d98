package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.store.Layer;
import dev.mecs.runtime.internal.store.QueryPlan;
import dev.mecs.runtime.internal.store.TableFilter;
import dev.mecs.runtime.internal.store.Term;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.List;

/** A game method as one simulation runs it: its parameters resolved to layers and tables. */
final class Routine {
    /** An {@code EntityQuery} parameter. */
    record Lookup(int position, QueryPlan<?> plan, List<Term> terms) {}

    final Context context;
    final MethodDescriptor method;
    final int position;
    final String name;
    /** Whether it reaches code that MECS008 did not check. Its parameters then do not tell when it can be skipped. */
    final boolean unchecked;

    final List<Term> terms;
    final List<Lookup> lookups = new ArrayList<>();
    final TableFilter filter;

    Routine(Context context, int position, ReadSources sources) {
        this.context = context;
        this.position = position;
        Catalog catalog = context.store.catalog();
        method = catalog.game().methods().get(position);
        name = catalog.game().displayName(method);
        unchecked = catalog.game().isUnchecked(method);
        terms = Term.of(method.parameters(), access -> sources.layerOf(position, access, false));
        filter = TableFilter.of(catalog, method.parameters(), method.filter());
        for (int i = 0; i < method.parameters().size(); i++) {
            if (method.parameters().get(i) instanceof Parameter.Lookup lookup) {
                List<Term> queryTerms =
                        Term.of(lookup.query().terms(), access -> sources.layerOf(position, access, true));
                lookups.add(new Lookup(i, context.world.plan(lookup.query().type()), queryTerms));
            }
        }
    }

    boolean perEntity() {
        return method.trigger() instanceof Trigger.EachTick step && step.perEntity();
    }

    /** The terms of its parameters and of its queries. */
    List<Term> allTerms() {
        List<Term> all = new ArrayList<>(terms);
        for (Lookup lookup : lookups) {
            all.addAll(lookup.terms());
        }
        return all;
    }

    List<Layer> writtenLayers() {
        List<Layer> written = new ArrayList<>();
        for (Term term : allTerms()) {
            if (term.access().writes() && !written.contains(term.layer())) {
                written.add(term.layer());
            }
        }
        return written;
    }

    /** The layers and the resource types that it reads or writes. */
    List<Object> uses() {
        List<Object> used = new ArrayList<>();
        for (Term term : allTerms()) {
            used.add(term.layer());
            if (term.access().fromParent()) {
                used.add(context.store.childOf());
            }
        }
        for (Parameter parameter : method.parameters()) {
            if (parameter instanceof Parameter.Shared shared) {
                used.add(shared.type());
            }
        }
        return used;
    }

    List<Class<?>> builtTypes() {
        List<Class<?>> types = new ArrayList<>();
        for (Parameter parameter : method.parameters()) {
            if (parameter instanceof Parameter.Built built) {
                types.add(built.type());
            }
        }
        return types;
    }

    TickException failure(long entity, Throwable cause) {
        return new TickException(name, Entity.fromBits(entity), context.tick, cause);
    }
}
