package dev.mecs.runtime.internal.schedule.stats;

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
public final class SystemEvent extends Event {
    @Label("Method")
    String method = "";

    @Label("Tick")
    long tick;

    @Label("Visited")
    @Description("The calls of the method")
    int visited;

    public void finish(String name, long number, int calls) {
        end();
        method = name;
        tick = number;
        visited = calls;
        commit();
    }
}
