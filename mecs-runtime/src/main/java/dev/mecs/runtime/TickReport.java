package dev.mecs.runtime;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one tick did. It is immutable, and {@code toString} lists what ran and what was dropped. Methods are named as
 * {@link GameRegistry} says; the name of an {@code @EcsSystem} class stands for the sum of its steps, and an unknown
 * name throws {@link IllegalArgumentException}.
 */
public interface TickReport {
    /** The tick's number. Start-up is tick 0. */
    long tickNumber();

    /**
     * How often a method ran: the entities that a system ran for, 1 for a once-per-tick run, or the calls of an
     * interpreter or observer. It is 0 if all its work was skipped.
     */
    int visited(String method);

    /** The runs of a system that were due but skipped, because they could change nothing. */
    int skipped(String method);

    /**
     * Why a system did not run, or nothing if it ran or is no system. For a class of steps, none of them must have run,
     * and it is the first of their reasons in the order of {@link Idle}.
     */
    Optional<Idle> whyIdle(String method);

    /**
     * The messages of one type that game code gave to {@link Commands#send} or {@link Commands#sendAbout}, in order.
     * Start-up's go out with tick 1.
     */
    <M> List<M> sent(Class<M> message);

    /** How many commands, inputs and calls of interpreters or observers were dropped, for any reason. */
    int dropped();

    /** How many were dropped for that reason. */
    int dropped(Drop reason);

    /**
     * How many inputs had an {@code @AsSeen} read of a moment outside the history, which gave its nearest tick instead.
     * If that happens to players whom the game should serve, the history is too short.
     */
    int clampedInputs();

    /**
     * How long the tick's messages, observers and systems took, without recording it or publishing it to views. It is 0
     * unless the simulation was {@linkplain Simulation#profile profiled}.
     */
    long nanos();

    /** How long a method ran, summed over all threads. It is 0 unless the simulation was profiled. */
    long nanos(String method);

    /**
     * {@link #nanos(String)} for each method that ran, the costliest first. It is empty unless the simulation was
     * profiled.
     */
    Map<String, Long> nanosByMethod();

    /**
     * Why a system could not be skipped. It is empty unless the system ran while the simulation was profiled, and it
     * lacks what happened before profiling began.
     */
    List<Cause> wokenBy(String method);

    /** Why a system did not run in a tick. */
    enum Idle {
        /** It was skipped, because nothing that it uses had changed. */
        NOTHING_CHANGED,
        /** No entity has what it takes. */
        NO_ENTITIES,
        /** It runs only every few ticks, and this was not one of them. */
        NOT_ITS_TURN,
        /** Its {@code @When} did not hold. */
        OFF,
        /** {@link Simulation.Builder#only} leaves it out. */
        LEFT_OUT,
        /** No tick has run since the simulation was built or restored. */
        NO_TICK_YET
    }

    /** Why something was dropped. */
    enum Drop {
        /** A command's entity was dead, or its link was refused. */
        COMMAND_REFUSED,
        /** A message's {@code @Recipient} was dead, or lacked a component that the interpreter takes. */
        NO_RECIPIENT,
        /** A player sent a message that is not {@code input}. */
        NOT_INPUT,
        /** A player addressed an entity whose {@link Owner} it is not. */
        NOT_OWNER,
        /**
         * An observer's entity was destroyed, or lost the observed component, through an earlier observer. Or an
         * observer had set the component for one tick, which was over before {@code @OnAdded} could run.
         */
        NOT_OBSERVED,
        /** A message of the game's own was submitted or looped back, and no interpreter takes its type. */
        NO_INTERPRETER,
        /** A message came in a state in which {@code @When} lets none of its interpreters run. */
        WRONG_STATE,
        /** A message's {@code @Recipient} passed the filters of none of the interpreters that could have run. */
        FILTERED
    }

    /**
     * One reason for a system to run.
     *
     * @param type the component or derived resource of a {@link Kind#CHANGE}, and otherwise null
     */
    record Cause(Kind kind, @Nullable Class<?> type) {
        /** What happened. */
        public enum Kind {
            /** A component that it reads or writes has changed, or a derived resource was rebuilt. */
            CHANGE,
            /** An entity that it visits or looks up came, went, or gained or lost a component. */
            ENTITIES,
            /** Nothing changed, but its last run emitted, drew a random number or read the tick's number. */
            EFFECT,
            /** It has not run since the simulation was built or restored. */
            START
        }

        /** The type's simple name, or a few words. */
        @Override
        public String toString() {
            return switch (kind) {
                case CHANGE -> type == null ? "a change" : type.getSimpleName();
                case ENTITIES -> "entities came or went";
                case EFFECT -> "its Commands, Rng or Tick";
                case START -> "first run";
            };
        }
    }
}
