package dev.mecs.runtime;

import java.util.List;

/**
 * What one tick did. It is immutable. Methods are named as {@link GameRegistry} says; the name of an {@code @EcsSystem}
 * class stands for the sum of its steps, and an unknown name throws {@link IllegalArgumentException}.
 */
public interface TickReport {
    /**
     * How often a method ran: the entities that a system ran for, 1 for a once-per-tick run, or the calls of an
     * interpreter or observer. It is 0 if all its work was skipped.
     */
    int visited(String method);

    /** The runs of a system that were due but skipped, because they could change nothing. */
    int skipped(String method);

    /**
     * The messages of one type that game code gave to {@link Commands#send}, in order. Start-up's go out with tick 1.
     */
    <M> List<M> sent(Class<M> message);

    /**
     * How many commands and interpreter calls were dropped for a dead entity, a missing component or a refused link,
     * and how many inputs broke a player's rules.
     */
    int dropped();
}
