package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.query.QueryPlan;
import dev.mecs.runtime.internal.query.Term;
import dev.mecs.runtime.internal.schedule.setup.ReadSources;
import dev.mecs.runtime.internal.schedule.setup.Resources;
import dev.mecs.runtime.internal.schedule.setup.RunCondition;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One game method as a schedule runs it, with its parameters resolved to columns and its filter to tables. */
final class MethodInstance {
    /** An {@code EntityQuery} parameter. */
    record Lookup(int position, QueryPlan<?> plan, List<Term> terms) {}

    final Schedule schedule;
    final MethodDescriptor method;
    final int position;
    final String name;
    /** Whether it reaches code that MECS008 did not check. Its parameters then do not tell when it can be skipped. */
    final boolean unchecked;

    /** Its number among the methods that clients run ahead, or -1. */
    final int predicted;

    final List<Term> terms;
    final List<Lookup> lookups;
    final TableFilter filter;
    final Resources resources;
    final RunCondition condition;

    /** A method as the schedule runs it in its own phase. */
    static MethodInstance of(Schedule schedule, int position, ReadSources sources) {
        boolean system =
                schedule.store.typeRegistry().game().methods().get(position).trigger() instanceof Trigger.EachTick;
        return new MethodInstance(
                schedule, position, system ? schedule.resources : schedule.earlyBuilds.resources, sources);
    }

    /** A builder as it runs before the systems, where {@code @Previous} reads the present values. */
    static MethodInstance ofEarlyBuild(Schedule schedule, int position) {
        return new MethodInstance(schedule, position, schedule.earlyBuilds.resources, null);
    }

    private MethodInstance(Schedule schedule, int position, Resources resources, @Nullable ReadSources sources) {
        this.resources = resources;
        this.schedule = schedule;
        this.position = position;
        TypeRegistry typeRegistry = schedule.store.typeRegistry();
        method = typeRegistry.game().methods().get(position);
        // So that the simulations of a game share it.
        name = typeRegistry.game().displayName(method).intern();
        unchecked = typeRegistry.game().isUnchecked(method);
        predicted = typeRegistry.game().prediction().methods().indexOf(method.name());
        terms = termsOf(method.parameters(), sources, false);
        filter = TableFilter.of(schedule.store, method.parameters(), method.filter());
        condition = RunCondition.of(schedule.store, method);
        List<Lookup> queries = new ArrayList<>();
        for (int i = 0; i < method.parameters().size(); i++) {
            if (method.parameters().get(i) instanceof Parameter.Lookup lookup) {
                List<Term> queryTerms = termsOf(lookup.query().terms(), sources, true);
                queries.add(
                        new Lookup(i, schedule.world.queries().of(lookup.query().type()), queryTerms));
            }
        }
        lookups = List.copyOf(queries);
    }

    /** With no sources, every term is on the present values. */
    private List<Term> termsOf(List<Parameter> parameters, @Nullable ReadSources sources, boolean inQuery) {
        List<Term> present = Term.of(parameters, schedule.store.columnSets());
        return sources == null ? present : sources.redirect(present, position, inQuery);
    }

    boolean perEntity() {
        return method.trigger() instanceof Trigger.EachTick step && step.perEntity();
    }

    /** Whether it can spawn, destroy or move entities. */
    boolean edits() {
        return method.parameters().contains(Parameter.Service.LIBRARY);
    }

    boolean takesScratch() {
        for (Parameter parameter : method.parameters()) {
            if (parameter instanceof Parameter.Buffer) return true;
        }
        return false;
    }

    /**
     * Whether it could keep an accessor from one call to the next, as in a scratch object. Accessors move along the
     * rows, so such a method gets new ones for each call. Any other cannot tell that they move.
     */
    boolean mayKeepAccessors() {
        return schedule.store.typeRegistry().isView() || unchecked || takesScratch();
    }

    /** The terms of its parameters and of its queries. */
    List<Term> allTerms() {
        List<Term> all = new ArrayList<>(terms);
        for (Lookup lookup : lookups) {
            all.addAll(lookup.terms());
        }
        return all;
    }

    List<ColumnSet> writtenColumnSets() {
        List<ColumnSet> written = new ArrayList<>();
        for (Term term : allTerms()) {
            if (term.access().writes() && !written.contains(term.columnSet())) {
                written.add(term.columnSet());
            }
        }
        return written;
    }

    /** The column sets and the resource types that it reads or writes. */
    List<Object> uses() {
        List<Object> used = new ArrayList<>();
        for (Term term : allTerms()) {
            used.add(term.columnSet());
            if (term.access().fromParent()) {
                used.add(schedule.store.childOf());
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
        return new TickException(name, Entity.fromBits(entity), schedule.world.tick(), cause);
    }
}
