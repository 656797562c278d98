package dev.mecs.behaviour.relations;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.Relation;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;

@EcsGame
final class RelationsGame {
    @Component
    record Remembers(@Relation Entity target) {}

    @Component
    record Aims(@Relation(onDestroy = OnDestroy.REMOVE) Entity target, int patience) {}

    @Component
    record Bound(@Relation(onDestroy = OnDestroy.DESTROY) Entity target) {}

    @Component
    record Rope(
            @Relation(onDestroy = OnDestroy.REMOVE) Entity from,
            @Relation(onDestroy = OnDestroy.DESTROY) Entity to) {}

    @Component
    record Local(int x) {}

    @Component
    record Global(int x) {}

    @Component
    record Colour(int value) {}

    @Component
    record Tint(int value) {}

    @Message
    record Adopt(Entity child, Entity parent) {}

    @Message
    record Bear(Entity parent) {}

    @EcsSystem
    static void place(GlobalWriter global, LocalReader local, @FromParent GlobalReader parent) {
        global.x(local.x() + (parent == null ? 0 : parent.x()));
    }

    @EcsSystem
    static void tint(TintWriter tint, @FromParent Colour colour) {
        tint.value(colour == null ? -1 : colour.value());
    }

    @EcsSystem
    static void tire(AimsWriter aims) {
        aims.patience(Math.max(0, aims.patience() - 1));
    }

    @Interpreter
    static void adopt(Adopt adopt, Commands commands) {
        commands.set(adopt.child(), new ChildOf(adopt.parent()));
    }

    @Interpreter
    static void bear(Bear bear, Commands commands) {
        commands.spawn(new ChildOf(bear.parent()));
    }
}
