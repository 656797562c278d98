package dev.mecs.sample.platformer.play;

import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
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

/**
 * The view system that keeps {@link PlayerStatus} up to date, and the HUD's text that the window and the terminal
 * share.
 */
public final class StatusUpdater {
    private StatusUpdater() {}

    @Query
    public interface PlayerScore {
        OwnerReader owner();

        ScoreReader score();

        @Maybe
        @Nullable
        EscapedReader escaped();
    }

    @Query
    @With(Hero.class)
    interface HeroHealth {
        OwnerReader owner();

        HealthReader health();
    }

    /** A view that only watches has no player, and shows the first. */
    @ViewSystem(order = 1)
    static void update(
            PlayerStatusWriter status,
            ProgressReader progress,
            EntityQuery<PlayerScore> players,
            EntityQuery<HeroHealth> heroes,
            Frame frame,
            ViewInput input) {
        status.player(Math.max(1, input.player()));
        status.health(0);
        for (HeroHealth hero : heroes.where(Owner.class, status.player())) {
            status.health(hero.health().points());
        }
        for (PlayerScore player : players.where(Owner.class, status.player())) {
            status.coins(player.score().coins());
            status.deaths(player.score().deaths());
            status.phase(player.escaped() == null ? PlayerStatus.Phase.PLAYING : PlayerStatus.Phase.WAITING);
        }
        status.ticks((progress.finished() ? progress.finishTick() : frame.tickNumber()) - progress.startTick());
        if (!progress.finished()) return;
        status.phase(PlayerStatus.Phase.WON);
        if (status.bestTicks() == 0 || status.ticks() < status.bestTicks()) status.bestTicks(status.ticks());
    }

    /** Ticks as minutes, seconds and tenths. */
    public static String clock(long ticks) {
        long tenths = ticks * 10 / Platformer.TICKS_PER_SECOND;
        return String.format(Locale.ROOT, "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
    }

    /** The lines of a notice over the game, with its headline first. There are none during normal play. */
    public static List<String> notice(
            PlayerStatusReader status, EntityQuery<PlayerScore> players, Playback playback, ViewInput input) {
        String restart = input.player() == 0 ? "" : "R: start again   ";
        if (status.phase() == PlayerStatus.Phase.WON) {
            List<String> lines = new ArrayList<>(
                    List.of("You escaped!", "Time " + clock(status.ticks()) + "   Best " + clock(status.bestTicks())));
            for (PlayerScore player : players) {
                lines.add(String.format(
                        Locale.ROOT,
                        "Player %d   Coins %d   Deaths %d",
                        player.owner().player(),
                        player.score().coins(),
                        player.score().deaths()));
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
