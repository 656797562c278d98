package dev.mecs.runtime.internal.schedule.stats;

import java.util.stream.IntStream;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** A finished tick, for Flight Recorder. Ask {@link FlightRecording} before using this class. */
@Name("dev.mecs.Tick")
@Label("Tick")
@Category("MECS")
@Description("The messages, observers and systems of one tick, or of one frame of a view")
@StackTrace(false)
public final class TickEvent extends Event {
    @Label("Game")
    String game = "";

    @Label("Tick")
    long tick;

    @Label("Visited")
    @Description("The calls of game methods")
    long visited;

    @Label("Skipped")
    @Description("The calls of systems that could change nothing")
    long skipped;

    @Label("Dropped")
    @Description("The commands, interpreter calls and inputs that were dropped")
    int dropped;

    public void finish(String gameName, long number, TickStatistics statistics) {
        end();
        game = gameName;
        tick = number;
        for (int method = 0; method < statistics.visited.length; method++) {
            visited += statistics.visited[method];
            skipped += statistics.skipped[method];
        }
        dropped = IntStream.of(statistics.dropped).sum();
        commit();
    }
}
