package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.persist.History;
import dev.mecs.runtime.internal.persist.Playable;
import dev.mecs.runtime.internal.view.Publisher;
import java.util.Map;

/** What a server or a lockstep peer needs of a simulation, beyond the API. */
public interface Hosted extends Playable {
    /** The server's room that runs a simulation. */
    interface Host {
        /** An action of the room's runner has thrown. */
        void actionFailed(Throwable failure);
    }

    /** Builds a simulation. Unless it is {@code fresh} it skips its start-up, since it is about to be restored. */
    static Hosted build(Simulation.Builder builder, boolean fresh) {
        return Options.own(Options.given(builder, "The builder"), SimulationBuilder.class)
                .build(fresh);
    }

    /** The fingerprints of its resources, by class name. */
    Map<String, String> fingerprints();

    /** The simulation's end of its views, for use inside {@link #betweenTicks}. */
    Publisher publisher();

    /** From now on a thread that finds it in use waits, instead of being refused. */
    void share();

    /** Whether this thread is inside one of its calls, or its {@link #betweenTicks}. */
    boolean isHeld();

    /** Has a history hear of everything from now on. */
    void follow(History history);
}
