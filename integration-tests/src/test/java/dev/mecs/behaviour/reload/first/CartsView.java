package dev.mecs.behaviour.reload.first;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.Startup;
import dev.mecs.behaviour.reload.heard.Heard;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.View;

/** Gives each entity of the {@link Carts} a component of its own and a shadow, and notes what it hears. */
@EcsView(game = Carts.class)
public final class CartsView {
    @Component(scope = Scope.VIEW)
    public record Mark(int serial) {}

    @Component(scope = Scope.VIEW)
    public record Shadow(
            @Relation(onDestroy = OnDestroy.DESTROY) Entity of) {}

    private CartsView() {}

    public static View.Builder builder(Heard heard) {
        return View.builder(CartsViewRegistry.get()).resource(Heard.class, heard);
    }

    @Startup
    static void start(@Resource Heard heard) {
        heard.starts++;
    }

    @OnAdded(Carts.Spot.class)
    static void appear(Entity entity, EntityLibrary library, @Resource Heard heard) {
        library.setFor(entity, new Mark(++heard.added), 100_000);
        library.spawn(new Shadow(entity));
    }

    @OnRemoved(Carts.Spot.class)
    static void vanish(RemovalCause cause, @Resource Heard heard) {
        heard.removed.add(cause);
    }

    @Interpreter
    static void pushed(Carts.Pushed pushed, @Resource Heard heard) {
        heard.pushed += pushed.amount();
    }
}
