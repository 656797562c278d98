package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf code runs. An object belongs to the actor that made it, and that decides who may change it.
 *
 * @param builder the system, if the kind is {@code BUILDER}
 */
record Actor(Kind kind, @Nullable MethodCode builder) {
    enum Kind {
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

    static final Actor HOST = new Actor(Kind.HOST, null);
    static final Actor STATIC_INITIALISER = new Actor(Kind.STATIC_INITIALISER, null);
    static final Actor SIMULATION = new Actor(Kind.SIMULATION, null);
    static final Actor ASSERTION = new Actor(Kind.ASSERTION, null);
    static final Actor SUPPRESSED = new Actor(Kind.SUPPRESSED, null);

    /** Whether it runs within a tick. */
    boolean isSimulation() {
        return kind != Kind.HOST && kind != Kind.STATIC_INITIALISER;
    }

    /** Whether MECS008 holds for what it runs. */
    boolean isChecked() {
        return kind != Kind.HOST && kind != Kind.SUPPRESSED;
    }

    /** Whether its objects outlive a call and are seen by others. */
    boolean shares() {
        return !isSimulation() || kind == Kind.BUILDER;
    }

    /** Who acts at a place in the code that this actor runs. */
    Actor at(Use.Place place) {
        if (!isSimulation() || kind == Kind.SUPPRESSED) return this;
        if (place.lifted().contains(Code.MECS008.name())) return kind == Kind.BUILDER ? this : SUPPRESSED;
        return place.asserted() ? ASSERTION : this;
    }
}
