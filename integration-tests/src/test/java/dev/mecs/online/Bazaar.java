package dev.mecs.online;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;
import java.util.ArrayList;
import java.util.List;

/** A game whose state and messages show whether anything was lost, doubled, reordered or leaked. */
@EcsGame
@SuppressWarnings("MECS008")
final class Bazaar {
    /** Lets a test make one simulation misbehave. */
    static final class Quirks {
        volatile long failAt = -1;
        volatile long strayAt = -1;
        volatile Runnable inTick = () -> {};
    }

    @Component
    record Spot(int x) {}

    @Component
    record Drift(int x) {}

    @Component
    record Shield() {}

    @Component
    record Aim(@Relation Entity target) {}

    @Component
    record Sign(@Capacity(3) String text, boolean lit) {}

    @Component(scope = Scope.OWNER)
    record Purse(long coins) {}

    @Component(scope = Scope.SERVER)
    record Secret(long value) {}

    /** A player's calls must count up from 1. */
    @Component
    record Stall(int lastCall, int faults) {}

    @Component(singleton = true)
    record Visits(int joins, int leaves) {}

    @Message(input = true)
    record Call(int number) {}

    @Message(input = true)
    record Bid(float price, double tip, @Capacity(100) String note) {
        Bid {
            if (price < 0) throw new IllegalArgumentException("no negative prices");
        }
    }

    @Interpreter
    static void ignore(Bid bid) {}

    @Message(input = true)
    record Essay(@Capacity(510) String text) {}

    @Message
    record Echo(int number) {}

    /** Makes the game send that many essays to a player. */
    @Message
    record Flood(int player, int count) {}

    @Query
    interface Stalls {
        Entity entity();

        OwnerReader owner();

        StallWriter stall();
    }

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library, VisitsWriter visits) {
        library.spawn(new Owner(joined.player()), new Stall(0, 0));
        visits.joins(visits.joins() + 1);
    }

    @Interpreter
    static void leave(PlayerLeft left, EntityQuery<Stalls> stalls, EntityLibrary library, VisitsWriter visits) {
        for (Stalls own : stalls) {
            if (own.owner().player() == left.player()) library.destroy(own.entity());
        }
        visits.leaves(visits.leaves() + 1);
    }

    @Interpreter
    static void call(Call call, Sender sender, EntityQuery<Stalls> stalls, Commands commands) {
        for (Stalls own : stalls) {
            if (own.owner().player() == sender.player()) {
                int faults =
                        own.stall().faults() + (call.number() == own.stall().lastCall() + 1 ? 0 : 1);
                own.stall().set(new Stall(call.number(), faults));
                commands.send(sender.player(), new Echo(call.number()));
            }
        }
    }

    @Interpreter
    static void essay(Essay essay, Sender sender, Commands commands) {
        commands.send(sender.player(), essay);
    }

    @Interpreter
    static void flood(Flood flood, Commands commands) {
        for (int i = 0; i < flood.count(); i++) {
            commands.send(flood.player(), new Essay("x"));
        }
    }

    @EcsSystem
    static void move(SpotWriter spot, DriftReader drift, Tick tick, @Resource Quirks quirks) {
        spot.x(spot.x() + drift.x() + (tick.number() == quirks.strayAt ? 1 : 0));
    }

    @EcsSystem
    static void misbehave(Tick tick, @Resource Quirks quirks) {
        quirks.inTick.run();
        if (tick.number() == quirks.failAt) throw new IllegalStateException("the deck's top card is an ace");
    }

    static Simulation.Builder builder(Quirks quirks) {
        return Simulation.builder(BazaarRegistry.get()).resource(Quirks.class, quirks, "level 1");
    }

    static Simulation.Builder builder() {
        return builder(new Quirks());
    }

    /** What a view has been shown. */
    static final class Diary {
        final List<Integer> echoes = new ArrayList<>();
        final List<String> essays = new ArrayList<>();
        final List<Entity> added = new ArrayList<>();
        final List<Float> drawn = new ArrayList<>();
        int echoesAheadOfState;
    }

    @Component
    record Glide(float x) {}

    @EcsSystem
    static void glide(GlideWriter glide) {
        glide.x(glide.x() + 1);
    }

    @EcsView(game = Bazaar.class)
    static final class Window {
        @Query
        interface Seen {
            OwnerReader owner();

            StallReader stall();
        }

        @Interpreter
        static void echo(Echo echo, EntityQuery<Seen> stalls, ViewInput input, @Resource Diary diary) {
            diary.echoes.add(echo.number());
            for (Seen own : stalls) {
                if (own.owner().player() == input.player() && own.stall().lastCall() < echo.number()) {
                    diary.echoesAheadOfState++;
                }
            }
        }

        @Interpreter
        static void essay(Essay essay, @Resource Diary diary) {
            diary.essays.add(essay.text());
        }

        @OnAdded(Spot.class)
        static void added(Entity entity, @Resource Diary diary) {
            diary.added.add(entity);
        }

        @ViewSystem
        static void draw(@Interpolated GlideReader glide, @Resource Diary diary) {
            diary.drawn.add(glide.x());
        }
    }

    static View.Builder window(Diary diary) {
        return View.builder(WindowRegistry.get()).resource(Diary.class, diary);
    }
}
