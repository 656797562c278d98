package dev.mecs.diagnostics;

/** The stable code of each compile-time error and warning. A code never changes its meaning. */
public enum Code {
    /** Two systems write one type. */
    MECS001,
    /** Systems depend on each other in a cycle. */
    MECS002,
    /** A field's type is not allowed. */
    MECS003,
    /** A record takes more than 512 bytes. */
    MECS004,
    /** A component has logic. */
    MECS005,
    /** A method, parameter, query or other declaration is invalid. */
    MECS006,
    /** Simulation code uses what belongs to a view, or the other way round. */
    MECS007,
    /** The simulation can reach code that is not deterministic. */
    MECS008,
    /** Names or ids clash. */
    MECS009,
    /** A declaration is in none of this build's games. */
    MECS010,
    /** An accessor is kept too long. */
    MECS011,
    /** Nothing receives a message. */
    MECS012,
    /** The asset database is malformed. */
    MECS013,
    /** A set and a remove of one type are ordered only by the names of their methods. */
    MECS014,
    /** A client could not reproduce what it is to predict, or an annotation of prediction is misplaced. */
    MECS015,
    /** Coordinates, an index or an order is misused. */
    MECS016,
    /** A {@code @When} is invalid. */
    MECS017,
    /** A prefab file is invalid. */
    MECS018,
    /** A precision, an angle, sight or a {@code RemovalCause} is misused. */
    MECS019,
    /** A history or an {@code @AsSeen} read is misused. */
    MECS020;

    /** Whether this is a warning, which does not fail the build. */
    public boolean isWarning() {
        return this == MECS010 || this == MECS012;
    }
}
