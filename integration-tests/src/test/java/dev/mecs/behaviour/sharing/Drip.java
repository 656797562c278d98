package dev.mecs.behaviour.sharing;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;

/** A module of two games, which number its types differently. */
final class Drip {
    @Component
    record Tap(int flow, int spare) {}

    @Component
    record Basin(int level, int spilt) {}

    @Component
    record Gauge(int before) {}

    @Component(toggled = true)
    record Wet(int flow) {}

    @Message
    record Drop(@Recipient Entity entity, int size) {}

    private Drip() {}

    /** The cast hides a column from the guess of what to stage, so a full basin needs it loaded on the spot. */
    @EcsSystem
    static void fill(BasinWriter basin, TapReader tap) {
        basin.level(basin.level() + tap.flow());
        Object same = basin;
        if (((BasinWriter) same).level() > 20) spill((BasinWriter) same);
    }

    private static void spill(BasinWriter basin) {
        basin.spilt(basin.spilt() + 1);
    }

    @EcsSystem
    static void measure(GaugeWriter gauge, @Previous BasinReader before, BasinReader now) {
        gauge.before(before.level());
    }

    @EcsSystem
    static void drip(Entity entity, TapReader tap, Commands commands) {
        commands.loopback(new Drop(entity, tap.flow()));
        commands.set(entity, new Wet(tap.flow()));
    }

    @Interpreter
    static void catchDrop(DropReader drop, TapWriter tap) {
        tap.spare(tap.spare() + drop.size());
    }
}
