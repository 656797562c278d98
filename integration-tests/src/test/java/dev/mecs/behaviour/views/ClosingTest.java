package dev.mecs.behaviour.views;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;
import org.junit.jupiter.api.Test;

/** Closing a view lets its observers free what they have taken. */
class ClosingTest extends Views {
    private final Textures textures = new Textures();

    static final class Textures {
        int held;
        boolean broken;
    }

    @EcsView(game = Field.class)
    static final class Painter {
        @OnAdded(Field.Position.class)
        static void paint(EntityLibrary library, @Resource Textures textures) {
            library.spawn(new Field.Glow(0));
            textures.held++;
        }

        @OnRemoved(Field.Position.class)
        static void erase(Entity entity, ViewInput input, @Resource Textures textures) {
            if (textures.broken) throw new IllegalStateException("the context is gone");
            input.send(new Field.Push(entity, 1));
            textures.held--;
        }

        @OnAdded(Field.Glow.class)
        static void light(@Resource Textures textures) {
            textures.held++;
        }

        @OnRemoved(Field.Glow.class)
        static void darken(@Resource Textures textures) {
            textures.held--;
        }

        @ViewSystem
        static void draw(Frame frame) {
            if (frame.seconds() > 1) throw new IllegalStateException("too slow");
        }
    }

    private View painter() {
        mover(0);
        mover(0);
        View view = keep(View.builder(PainterRegistry.get())
                .resource(Textures.class, textures)
                .join(sim));
        view.update(0);
        view.update(0);
        assertThat(textures.held).isEqualTo(4);
        return view;
    }

    @Test
    void theSimulationsEntitiesAndTheViewsOwnAreRemovedOnceAndTheGameHearsNothingOfIt() {
        View view = painter();
        view.close();
        view.close();
        sim.tick();

        assertThat(textures.held).isEqualTo(0);
        assertThat(sim.report().dropped()).isEqualTo(0);
    }

    @Test
    void soTheyAreAfterAFrameHasFailed() {
        View view = painter();
        assertThrows(TickException.class, () -> view.update(2));
        view.close();

        assertThat(textures.held).isEqualTo(0);
    }

    @Test
    void anObserverThatThrowsDoesNotKeepTheViewOpen() {
        View view = painter();
        textures.broken = true;
        assertNames(assertThrows(TickException.class, view::close), "Painter.erase", "the context is gone");
        assertNames(assertThrows(IllegalStateException.class, () -> view.update(0)), "is closed");
        sim.tick();

        assertThat(sim.report().sent(PlayerLeft.class)).hasSize(1);
    }
}
