package dev.mecs.online.race;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Confirmed;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Notes all that a player of the {@link Race} is shown. */
@EcsView(game = Race.class)
public final class RaceView {
    /** What the view has seen. */
    public static final class Log {
        public int added;
        public int removed;
        public int boosts;
        public int bangs;
        public int fizzles;
        public int echoes;
        public int dents;
        public int ticksAhead;
        /** Shots go by {@code fired}. One that a reset removes, as it does any entity, counts as not shown yet. */
        public final List<Long> shown = new ArrayList<>();

        public final List<Long> banged = new ArrayList<>();
        public final List<Long> fizzled = new ArrayList<>();
        public final Map<Entity, Race.Spot> blended = new HashMap<>();
        public final Map<Entity, Race.Spot> confirmed = new HashMap<>();
    }

    @Component(scope = Scope.VIEW)
    public record Serial(int number) {}

    @Component(scope = Scope.VIEW)
    public record Trail(
            @Relation(onDestroy = OnDestroy.DESTROY) Entity shot) {}

    private RaceView() {}

    public static View.Builder builder(Log log) {
        return View.builder(RaceViewRegistry.get()).resource(Log.class, log);
    }

    @OnAdded(Race.Shot.class)
    static void appear(Entity shot, Race.Shot value, EntityLibrary library, @Resource Log log) {
        log.shown.add(value.fired());
        library.setFor(shot, new Serial(++log.added), 1000);
        library.spawn(new Trail(shot));
    }

    @OnRemoved(Race.Shot.class)
    static void vanish(Race.Shot shot, RemovalCause cause, @Resource Log log) {
        if (cause == RemovalCause.RESET) log.shown.remove(shot.fired());
        log.removed++;
    }

    @OnAdded(Race.Boosted.class)
    static void flare(@Resource Log log) {
        log.boosts++;
    }

    @Interpreter
    static void bang(Race.Bang bang, @Resource Log log) {
        log.bangs++;
        log.banged.add(bang.tick());
    }

    @Interpreter
    static void fizzle(Race.Fizzled fizzled, Serial serial, Race.Shot shot, @Resource Log log) {
        log.fizzled.add(shot.fired());
        log.fizzles++;
    }

    @Interpreter
    static void echo(Race.Echo echo, @Resource Log log) {
        log.echoes++;
    }

    @Interpreter
    static void dent(Race.Dented dented, Race.Dent dent, @Resource Log log) {
        log.dents++;
    }

    @ViewSystem
    @Without(Race.Shot.class)
    static void draw(
            Entity entity,
            @Interpolated(snap = 3) Race.Spot blended,
            @Confirmed Race.Spot confirmed,
            @Resource Log log) {
        log.blended.put(entity, blended);
        log.confirmed.put(entity, confirmed);
    }

    @ViewSystem
    static void count(Frame frame, @Resource Log log) {
        log.ticksAhead = frame.ticksAhead();
    }
}
