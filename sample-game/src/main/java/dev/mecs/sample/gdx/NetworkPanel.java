package dev.mecs.sample.gdx;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.net.Client;
import dev.mecs.sample.cli.Playback;
import java.util.List;

/** Shows how a player's connection and prediction are doing, while F3 has switched that on. */
public final class NetworkPanel {
    private static final int GHOST = 0x7df9ff;
    private static final int EDGE = 8;
    private static final int LINE = 9;

    /** Below the HUD of either game. */
    private static final int TOP = 58;

    private NetworkPanel() {}

    /** Marks where the server last had a predicted entity, given in tiles. A lockstep peer's view is not told that. */
    public static void drawGhost(float x, float y, Playback playback, Canvas canvas) {
        if (playback.inspectedClient().isPresent() && playback.peerLead().isEmpty()) {
            canvas.ring(x * Art.TILE, y * Art.TILE, Art.TILE / 2f, 1, GHOST, 1);
        }
    }

    /** It runs once the HUD has turned the canvas to the window. */
    @ViewSystem(order = 60)
    static void draw(@Resource Playback playback, @Resource Canvas canvas) {
        playback.inspectedClient().map(client -> describe(client, playback)).ifPresent(lines -> {
            int letters = lines.stream().mapToInt(String::length).max().orElse(0);
            canvas.fill(
                    EDGE - 4, TOP - 4, letters * Canvas.LETTER_WIDTH + 8, lines.size() * LINE + 5, Canvas.INK, 0.8f);
            for (int i = 0; i < lines.size(); i++) canvas.text(lines.get(i), EDGE, TOP + i * LINE, 1, GHOST);
        });
    }

    private static List<String> describe(Client client, Playback playback) {
        String roundTrip = "Round trip: " + client.roundTrip().toMillis() + " ms";
        if (playback.peerLead().isPresent()) {
            return List.of(
                    roundTrip, "Lockstep, ticks ahead: " + playback.peerLead().getAsLong());
        }
        Prediction prediction = client.prediction();
        return List.of(
                roundTrip,
                prediction.fallback().orElse("Ticks ahead: " + prediction.ticksAhead()),
                "Late inputs: " + prediction.lateInputs(),
                "Corrections: " + prediction.corrections()
                        + prediction
                                .lastCorrection()
                                .map(last -> ", last " + last.field())
                                .orElse(""));
    }
}
