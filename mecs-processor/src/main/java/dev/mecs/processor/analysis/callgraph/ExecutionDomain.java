package dev.mecs.processor.analysis.callgraph;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The part of a program that code runs in, such as the host or the simulation. An object belongs to the domain that
 * created it, which decides who may change it.
 *
 * @param builder the system, if the kind is {@code BUILDER}
 */
public record ExecutionDomain(Kind kind, @Nullable MethodCode builder) {
    public enum Kind {
        /** The project's code outside the simulation, views included. */
        HOST,
        STATIC_INITIALISER,
        SIMULATION,
        /** A system with a {@code @Builds} parameter. */
        BUILDER,
        /** An {@code assert} of the simulation. */
        ASSERTION,
        /** The simulation, where MECS008 is suppressed. */
        SUPPRESSED
    }

    public static final ExecutionDomain HOST = new ExecutionDomain(Kind.HOST, null);
    public static final ExecutionDomain STATIC_INITIALISER = new ExecutionDomain(Kind.STATIC_INITIALISER, null);
    public static final ExecutionDomain SIMULATION = new ExecutionDomain(Kind.SIMULATION, null);
    public static final ExecutionDomain ASSERTION = new ExecutionDomain(Kind.ASSERTION, null);
    static final ExecutionDomain SUPPRESSED = new ExecutionDomain(Kind.SUPPRESSED, null);

    /** Whether it runs within a tick. */
    public boolean isSimulation() {
        return kind != Kind.HOST && kind != Kind.STATIC_INITIALISER;
    }

    /** Whether determinism (MECS008) is checked in this domain. */
    public boolean isChecked() {
        return kind != Kind.HOST && kind != Kind.SUPPRESSED;
    }

    /** Whether objects created in this domain outlive a call and are visible to other domains. */
    public boolean shares() {
        return !isSimulation() || kind == Kind.BUILDER;
    }

    /** Returns the domain at a site, which an {@code assert} or a suppression around it may change. */
    ExecutionDomain at(Operation.Site site) {
        if (!isSimulation() || kind == Kind.SUPPRESSED) return this;
        if (site.suppressed().contains(Code.MECS008.name())) return kind == Kind.BUILDER ? this : SUPPRESSED;
        return site.asserted() ? ASSERTION : this;
    }
}
