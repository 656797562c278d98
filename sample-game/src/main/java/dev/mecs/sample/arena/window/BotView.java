package dev.mecs.sample.arena.window;

import dev.mecs.annotations.EcsView;
import dev.mecs.sample.arena.bot.Bot;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.gdx.Feedback;
import dev.mecs.sample.gdx.NetworkPanel;
import dev.mecs.sample.gdx.Particles;

/** An {@link ArenaView} in which a bot plays. Online, only a player is sent what is near its hero. */
@EcsView(
        game = Arena.class,
        modules = {
            ArenaView.class,
            Bot.class,
            Feedback.class,
            Floor.class,
            Actors.class,
            Particles.class,
            Effects.class,
            Hud.class,
            NetworkPanel.class,
            Notices.class
        })
final class BotView {
    private BotView() {}
}
