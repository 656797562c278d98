package dev.mecs.runtime.internal.schedule;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** A finished run of a system, for Flight Recorder. Ask {@link FlightRecording} before using this class. */
@Name("dev.mecs.System")
@Label("System")
@Category("MECS")
@Description("A system's work in one tick, or one piece of it where threads share it")
@StackTrace(false)
final class SystemEvent extends Event {
    @Label("Method")
    String method = "";

    @Label("Tick")
    long tick;

    @Label("Visited")
    @Description("The calls of the method")
    int visited;

    void finish(Routine routine, int calls) {
        end();
        method = routine.name;
        tick = routine.context.tick;
        visited = calls;
        commit();
    }
}
