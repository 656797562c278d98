package dev.mecs.sample.platformer.play;

import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.platformer.sim.EscapedReader;
import dev.mecs.sample.platformer.sim.HealthReader;
import dev.mecs.sample.platformer.sim.Hero;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.ProgressReader;
import dev.mecs.sample.platformer.sim.ScoreReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link Standing} up to date. */
public final class Standings {
    private Standings() {}

    @Query
    public interface Seat {
        OwnerReader owner();

        ScoreReader score();

        @Maybe
        @Nullable
        EscapedReader escaped();
    }

    @Query
    @With(Hero.class)
    interface Life {
        OwnerReader owner();

        HealthReader health();
    }

    /** A view that only watches has no player, and shows the first. */
    @ViewSystem(order = 1)
    static void gather(
            StandingWriter standing,
            ProgressReader progress,
            EntityQuery<Seat> seats,
            EntityQuery<Life> lives,
            Frame frame,
            ViewInput input) {
        standing.player(Math.max(1, input.player()));
        standing.health(0);
        for (Life life : lives) {
            if (life.owner().player() == standing.player()) {
                standing.health(life.health().points());
            }
        }
        for (Seat seat : seats) {
            if (seat.owner().player() != standing.player()) continue;
            standing.coins(seat.score().coins());
            standing.deaths(seat.score().deaths());
            standing.phase(seat.escaped() == null ? Standing.Phase.PLAYING : Standing.Phase.WAITING);
        }
        standing.ticks((progress.finished() ? progress.finishTick() : frame.tickNumber()) - progress.startTick());
        if (!progress.finished()) return;
        standing.phase(Standing.Phase.WON);
        if (standing.bestTicks() == 0 || standing.ticks() < standing.bestTicks()) standing.bestTicks(standing.ticks());
    }

    /** Ticks as minutes, seconds and tenths. */
    public static String clock(long ticks) {
        long tenths = ticks * 10 / Platformer.TICKS_PER_SECOND;
        return String.format(Locale.ROOT, "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
    }

    /** The lines of a notice over the game, with its headline first. There are none while it simply goes on. */
    public static List<String> notice(
            StandingReader standing, EntityQuery<Seat> seats, Playback playback, ViewInput input) {
        String restart = input.player() == 0 ? "" : "R: start again   ";
        if (standing.phase() == Standing.Phase.WON) {
            List<String> lines = new ArrayList<>(List.of(
                    "You escaped!", "Time " + clock(standing.ticks()) + "   Best " + clock(standing.bestTicks())));
            for (Seat seat : seats) {
                lines.add(String.format(
                        Locale.ROOT,
                        "Player %d   Coins %d   Deaths %d",
                        seat.owner().player(),
                        seat.score().coins(),
                        seat.score().deaths()));
            }
            lines.subList(2, lines.size()).sort(null);
            lines.add(restart + "Q: quit");
            return lines;
        }
        return switch (playback.state()) {
            case PAUSED -> List.of("Paused", "P: go on   N: one tick", restart + "Q: quit");
            case REPLAYED -> List.of("End of the replay", "Q: quit");
            case RUNNING -> List.of();
        };
    }
}
