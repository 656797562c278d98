package dev.mecs.runtime;

/** Who sent the message that an interpreter is handling. */
public interface Sender {
    /** The player, from 1 to 64, or 0 for the host and for the simulation's own loopbacks. */
    int player();
}
