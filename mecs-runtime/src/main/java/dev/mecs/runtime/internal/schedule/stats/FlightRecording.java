package dev.mecs.runtime.internal.schedule.stats;

import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/**
 * Says whether Flight Recorder wants MECS's events. Loading an event's class costs start-up time, and fails where the
 * JVM lacks the module, so nothing touches one until somebody has started the recorder.
 */
public final class FlightRecording {
    private static final boolean AVAILABLE =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private static final class Types {
        static final EventType TICK = EventType.getEventType(TickEvent.class);
        static final EventType SYSTEM = EventType.getEventType(SystemEvent.class);
    }

    private FlightRecording() {}

    public static boolean wantsTicks() {
        return AVAILABLE && FlightRecorder.isInitialized() && Types.TICK.isEnabled();
    }

    public static boolean wantsSystems() {
        return AVAILABLE && FlightRecorder.isInitialized() && Types.SYSTEM.isEnabled();
    }
}
