package dev.mecs.behaviour.views;

import dev.mecs.annotations.Angle;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpolated;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.RemovalCause;

/** A game of ships at ten ticks a second. One view logs how they turn, and the other why it loses them. */
@EcsGame(ticksPerSecond = 10)
final class Harbour {
    record Turret(@Angle double aim) {}

    @Component
    record Pose(float x, @Angle float heading, Turret turret) {}

    @Component
    record Ship() {}

    @Component(toggled = true)
    record Docked() {}

    /** A view's own entity, which goes with its ship. */
    @Component(scope = Scope.VIEW)
    record Label(@Relation(onDestroy = OnDestroy.DESTROY) Entity ship) {}

    /** A view's own entity, which outlives its ship. */
    @Component(scope = Scope.VIEW)
    record Camera(@Relation(onDestroy = OnDestroy.REMOVE) Entity ship) {}

    @Component(scope = Scope.VIEW)
    record Wake() {}

    @Message
    record Steer(@Recipient Entity ship, Pose pose) {}

    @Interpreter
    static void steer(Steer steer, EntityLibrary library) {
        library.set(steer.ship(), steer.pose());
    }

    @EcsView(game = Harbour.class)
    static final class Chart {
        @ViewSystem
        static void draw(@Interpolated(snap = 5) Pose pose, Frame frame, @Resource Log log) {
            log.add(pose);
            log.add(frame.blend());
        }
    }

    @EcsView(game = Harbour.class)
    static final class Lookout {
        @OnAdded(Ship.class)
        static void launched(Entity ship, EntityLibrary library) {
            library.set(ship, new Wake());
            library.spawn(new Label(ship));
            library.spawn(new Camera(ship));
        }

        @OnRemoved(Docked.class)
        static void sailed(RemovalCause cause, Entity ship, EntityLibrary library, @Resource Log log) {
            log.add("Docked " + cause);
            library.remove(ship, Wake.class);
        }

        @OnRemoved(Ship.class)
        static void lost(Ship last, RemovalCause cause, @Resource Log log) {
            log.add("Ship " + cause);
        }

        @OnRemoved(Wake.class)
        static void calmed(RemovalCause cause, @Resource Log log) {
            log.add("Wake " + cause);
        }

        @OnRemoved(Label.class)
        static void unlabelled(RemovalCause cause, @Resource Log log) {
            log.add("Label " + cause);
        }

        @OnRemoved(Camera.class)
        static void released(RemovalCause cause, @Resource Log log) {
            log.add("Camera " + cause);
        }
    }
}
