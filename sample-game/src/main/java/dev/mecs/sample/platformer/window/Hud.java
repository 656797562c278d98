package dev.mecs.sample.platformer.window;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.platformer.play.Standing;
import dev.mecs.sample.platformer.play.StandingReader;
import dev.mecs.sample.platformer.play.Standings;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Platformer;
import java.util.List;

/** What is drawn over the cave: health, coins, the clock, hints and notices. */
final class Hud {
    private static final int GOLD = 0xffd94a;
    private static final int PALE = 0xa9b4cc;
    private static final int HINT_TICKS = 12 * Platformer.TICKS_PER_SECOND;
    private static final int LINE = 11;
    private static final int BAR = 19;

    private Hud() {}

    @ViewSystem(order = 50)
    static void drawStanding(
            StandingReader standing, @Resource Playback playback, @Resource Canvas canvas, ViewInput input) {
        canvas.overlay();
        canvas.fill(0, 0, canvas.width(), BAR, Canvas.INK, 0.6f);
        boolean playing = standing.phase() == Standing.Phase.PLAYING;
        for (int i = 0; playing && i < Heroes.MAX_HEALTH; i++) {
            canvas.draw(canvas.sprite(i < standing.health() ? "heart" : "heart-lost", 0), 6 + i * 11, 6, Canvas.WHITE);
        }
        canvas.draw(canvas.sprite("coin", 0), 48, 5, Canvas.WHITE);
        canvas.text(String.valueOf(standing.coins()), 61, 7, 1, GOLD);
        String clock = Standings.clock(standing.ticks());
        canvas.text(clock, canvas.width() - 6 - clock.length() * Canvas.LETTER_WIDTH, 7, 1, Canvas.WHITE);
        float bottom = canvas.height() - LINE;
        if (standing.phase() == Standing.Phase.WAITING) {
            canvas.centredText("Waiting for the others", bottom, 1, GOLD);
        } else if (playing && input.player() != 0 && standing.ticks() < HINT_TICKS) {
            canvas.fill(0, bottom - LINE - 4, canvas.width(), 2 * LINE + 4, Canvas.INK, 0.7f);
            canvas.centredText("Climb to the daylight. Lamps keep your place.", bottom - LINE + 1, 1, GOLD);
            String pause = playback.isPausable() ? "   P: pause" : "";
            canvas.centredText("Arrows: run   Space: jump   X: shoot" + pause, bottom, 1, Canvas.WHITE);
        }
    }

    @ViewSystem(order = 51)
    static void drawNotice(
            StandingReader standing,
            EntityQuery<Standings.Seat> seats,
            @Resource Playback playback,
            @Resource Canvas canvas,
            ViewInput input) {
        List<String> lines = Standings.notice(standing, seats, playback, input);
        if (lines.isEmpty()) return;
        float top = BAR;
        float height = (lines.size() + 2) * LINE;
        canvas.fill(0, top, canvas.width(), height, Canvas.INK, 0.85f);
        canvas.centredText(lines.get(0), top + 8, 2, GOLD);
        for (int i = 1; i < lines.size(); i++) {
            canvas.centredText(lines.get(i), top + 6 + (i + 1) * LINE, 1, i == lines.size() - 1 ? PALE : Canvas.WHITE);
        }
    }
}
