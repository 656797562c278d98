package dev.mecs.sample.platformer.window;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.platformer.play.PlayerStatus;
import dev.mecs.sample.platformer.play.PlayerStatusReader;
import dev.mecs.sample.platformer.play.StatusUpdater;
import dev.mecs.sample.platformer.sim.Heroes;
import dev.mecs.sample.platformer.sim.Platformer;
import java.util.List;

/** Draws the HUD over the cave: health, coins, the clock, hints and notices. */
final class Hud {
    private static final int GOLD = 0xffd94a;
    private static final int PALE = 0xa9b4cc;
    private static final int HINT_TICKS = 12 * Platformer.TICKS_PER_SECOND;
    private static final int LINE = 11;
    private static final int BAR = 19;

    private Hud() {}

    @ViewSystem(order = 50)
    static void drawStatus(
            PlayerStatusReader status, @Resource Playback playback, @Resource Canvas canvas, ViewInput input) {
        canvas.overlay();
        canvas.fill(0, 0, canvas.width(), BAR, Canvas.INK, 0.6f);
        boolean playing = status.phase() == PlayerStatus.Phase.PLAYING;
        for (int i = 0; playing && i < Heroes.MAX_HEALTH; i++) {
            canvas.draw(canvas.sprite(i < status.health() ? "heart" : "heart-lost", 0), 6 + i * 11, 6, Canvas.WHITE);
        }
        canvas.draw(canvas.sprite("coin", 0), 48, 5, Canvas.WHITE);
        canvas.text(String.valueOf(status.coins()), 61, 7, 1, GOLD);
        String clock = StatusUpdater.clock(status.ticks());
        canvas.text(clock, canvas.width() - 6 - clock.length() * Canvas.LETTER_WIDTH, 7, 1, Canvas.WHITE);
        float bottom = canvas.height() - LINE;
        if (status.phase() == PlayerStatus.Phase.WAITING) {
            canvas.centredText("Waiting for the others", bottom, 1, GOLD);
        } else if (playing && input.player() != 0 && status.ticks() < HINT_TICKS) {
            canvas.fill(0, bottom - LINE - 4, canvas.width(), 2 * LINE + 4, Canvas.INK, 0.7f);
            canvas.centredText("Climb to the daylight. Lamps keep your place.", bottom - LINE + 1, 1, GOLD);
            String pause = playback.isPausable() ? "   P: pause" : "";
            canvas.centredText("Arrows: run   Space: jump   X: shoot" + pause, bottom, 1, Canvas.WHITE);
        }
    }

    @ViewSystem(order = 51)
    static void drawNotice(
            PlayerStatusReader status,
            EntityQuery<StatusUpdater.PlayerScore> players,
            @Resource Playback playback,
            @Resource Canvas canvas,
            ViewInput input) {
        List<String> lines = StatusUpdater.notice(status, players, playback, input);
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
