package dev.mecs.runtime.internal.replication;

/** What a delta is relative to. The order is the format: only append. */
public enum DeltaKind {
    /** The delta before it. */
    CHANGES,
    /** Any earlier state of the same run: it lists everything, and what it leaves out is gone. */
    WHOLE,
    /** Nothing: like {@link #WHOLE}, after a restore, when a handle may mean another entity than it did. */
    RESET;

    static final DeltaKind[] BY_CODE = values();
}
