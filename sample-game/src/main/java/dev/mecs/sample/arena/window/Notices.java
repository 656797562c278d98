package dev.mecs.sample.arena.window;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.When;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Title;
import dev.mecs.sample.arena.sim.MatchReader;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.gdx.Art;
import dev.mecs.sample.gdx.Canvas;

/** Writes what each phase of the match has to say, over everything else. */
final class Notices {
    private static final int BANNER_TICKS = 150;

    /** The last blow is seen before the result covers it. */
    private static final int RESULT_DELAY_TICKS = 50;

    private static final int ROW = 19;

    private Notices() {}

    @ViewSystem(order = 60)
    @When(value = Match.class, is = "LOBBY")
    static void drawLobby(@Resource Playback playback, @Resource Canvas canvas, Frame frame) {
        canvas.glow(canvas.width() / 2, 34, 120, Palette.FIRE, 0.4f + 0.05f * Art.wave(frame, 2));
        canvas.centredText("Arena", 18, 6, 0xa01f45);
        canvas.centredText("Arena", 15, 6, Palette.GOLD);
        canvas.fill(0, canvas.height() - 34, canvas.width(), 34, Canvas.INK, 0.8f);
        canvas.centredText(
                "Pick a weapon. The match starts when all stand in the ring.", canvas.height() - 26, 1, Palette.CYAN);
        String pause = playback.isPausable() ? "   P: pause" : "";
        canvas.centredText(
                "WASD: move   Click: fire   Right click: lance   Space: dash" + pause,
                canvas.height() - 14,
                1,
                Canvas.WHITE);
    }

    @ViewSystem(order = 60)
    @When(value = Match.class, is = "PLAYING")
    static void drawBanner(
            MatchReader match,
            EntityQuery<ArenaView.HeroStatus> heroes,
            ArenaView.Followed followed,
            @Resource Canvas canvas,
            Frame frame) {
        boolean known = match.wave() >= 1 && match.wave() <= Arena.WAVES.size();
        if (known && frame.tickNumber() - match.since() < BANNER_TICKS) {
            banner(
                    "Wave " + match.wave(),
                    Arena.WAVES.get(match.wave() - 1).get(Title.class).text(),
                    Palette.GOLD,
                    canvas);
            return;
        }
        for (ArenaView.HeroStatus hero : heroes.where(Owner.class, followed.player())) {
            if (hero.down() != null) banner("Down", "You get up again if the others hold out", Palette.RED, canvas);
        }
    }

    @ViewSystem(order = 60)
    @When(
            value = Match.class,
            is = {"WON", "LOST"})
    static void drawResult(
            MatchReader match,
            EntityQuery<ArenaView.HeroStatus> heroes,
            @Resource Canvas canvas,
            Frame frame,
            ViewInput input) {
        if (frame.tickNumber() - match.since() < RESULT_DELAY_TICKS) return;
        boolean won = match.phase() == Phase.WON;
        float middle = canvas.width() / 2;
        float height = 92 + heroes.count() * ROW;
        float top = Math.round((canvas.height() - height) / 2);
        int colour = won ? Palette.GOLD : Palette.RED;
        canvas.fill(0, 0, canvas.width(), canvas.height(), Canvas.INK, 0.4f);
        canvas.fill(middle - 131, top - 1, 262, height + 2, colour, 0.6f);
        canvas.fill(middle - 130, top, 260, height, Canvas.INK, 0.95f);
        canvas.glow(middle, top + 24, 90, colour, 0.3f);
        canvas.centredText(won ? "Victory" : "Overrun", top + 14, 4, colour);
        canvas.centredText(won ? "The warden is slain" : "You fell in wave " + match.wave(), top + 44, 1, Canvas.WHITE);
        float y = top + 66;
        int most = 1;
        for (ArenaView.HeroStatus hero : heroes) {
            int player = hero.owner().player();
            most = Math.max(most, hero.hero().kills());
            if (player == match.best()) canvas.draw(canvas.sprite("crown", 0), middle - 120, y - 1, Canvas.WHITE);
            canvas.draw(canvas.sprite("hero", 0, player - 1), middle - 108, y - 7, Canvas.WHITE);
            canvas.text("P" + player, middle - 90, y, 1, Palette.suit(player));
            Hud.bar(middle - 72, y, 120, 5, (float) hero.hero().kills() / most, Palette.suit(player), canvas);
            canvas.text(hero.hero().kills() + " kills", middle + 56, y, 1, Canvas.WHITE);
            y += ROW;
        }
        canvas.centredText(
                (input.player() == 0 ? "" : "R: play again   ") + "Q: quit", top + height - 16, 1, Palette.PALE);
    }

    @ViewSystem(order = 61)
    static void drawPause(@Resource Playback playback, @Resource Canvas canvas) {
        switch (playback.state()) {
            case PAUSED -> banner("Paused", "P: go on   N: one tick   Q: quit", Canvas.WHITE, canvas);
            case REPLAYED -> banner("End of the replay", "Q: quit", Canvas.WHITE, canvas);
            case RUNNING -> {}
        }
    }

    private static void banner(String headline, String line, int colour, Canvas canvas) {
        float top = Math.round(canvas.height() / 5);
        canvas.fill(canvas.width() / 2 - 160, top, 320, 42, Canvas.INK, 0.8f);
        canvas.centredText(headline, top + 8, 3, colour);
        canvas.centredText(line, top + 30, 1, Canvas.WHITE);
    }
}
