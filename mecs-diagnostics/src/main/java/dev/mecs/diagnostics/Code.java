package dev.mecs.diagnostics;

/** The stable codes of the rules. A code keeps its meaning for good. */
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
    /** Names or ids clash. */
    MECS009
}
