package dev.mecs.sample.bounce.window;

import com.badlogic.gdx.Gdx;
import dev.mecs.runtime.View;
import dev.mecs.sample.cli.LocalSession;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Mouse;
import dev.mecs.sample.gdx.Window;
import java.util.Optional;

/** Runs the bounce game in a libGDX window, with a {@link BounceView} of a local session. */
public final class BounceWindow {
    private BounceWindow() {}

    /** Runs until the window closes, or gives the reason why none can open. */
    public static Optional<String> run(LocalSession session) {
        return new Window("MECS bounce", BounceWindow.class, "sprites.txt").run(session, canvas -> {
            Mouse mouse = new Mouse();
            Gdx.input.setInputProcessor(mouse);
            View view = session.watch(View.builder(BounceViewRegistry.get())
                    .resource(Canvas.class, canvas)
                    .resource(Mouse.class, mouse)
                    .resource(Playback.class, session.playback()));
            return seconds -> {
                session.advance(seconds);
                view.update(seconds);
            };
        });
    }
}
