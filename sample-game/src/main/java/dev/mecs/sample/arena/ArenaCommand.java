package dev.mecs.sample.arena;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.arena.sim.Events.Collected;
import dev.mecs.sample.arena.sim.Queries.Flying;
import dev.mecs.sample.arena.sim.Queries.Target;
import dev.mecs.sample.arena.window.ArenaWindow;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.PlayCommand;
import dev.mecs.sample.cli.PlayerSetup;
import dev.mecs.sample.cli.SampleGame;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code arena} command, which plays the game locally or online: in a window, with bots or through JSON. */
@Command(
        name = "arena",
        description = {
            "Hold out against thousands of enemies and their boss, with up to eight players.",
            "With --headless, bots play. A local game then exits with 1 unless the match ends or it is saved."
        },
        sortOptions = false)
public final class ArenaCommand extends PlayCommand {
    private int mostEnemies;
    private int mostBullets;
    private int pickups;

    @Override
    protected SampleGame game(CommandLine command) {
        return new ArenaGame();
    }

    @Override
    protected boolean show(CommandLine command, GameSession session, PlayerSetup setup) {
        return options.tryWindow(command, () -> ArenaWindow.run(session, setup));
    }

    @Override
    protected void count(Simulation sim) {
        mostEnemies = Math.max(mostEnemies, sim.entities().query(Target.class).count());
        mostBullets = Math.max(mostBullets, sim.entities().query(Flying.class).count());
        pickups += sim.report().sent(Collected.class).size();
    }

    @Override
    protected String statistics() {
        return "most enemies at once: " + mostEnemies + ", most bullets: " + mostBullets + ", pickups: " + pickups;
    }

    @Override
    protected String notFinished() {
        return "the match did not end";
    }
}
