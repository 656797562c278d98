package dev.mecs.sample.platformer;

import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.PlayCommand;
import dev.mecs.sample.cli.PlayerSetup;
import dev.mecs.sample.cli.SampleGame;
import dev.mecs.sample.platformer.sim.Events;
import dev.mecs.sample.platformer.terminal.PlatformerTerminal;
import dev.mecs.sample.platformer.window.PlatformerWindow;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/**
 * The {@code platformer} command, which plays the game locally or online: in a window, in a terminal, with bots or
 * through JSON.
 */
@Command(
        name = "platformer",
        description = {
            "Run, jump and shoot your way out of a cave, with up to four players.",
            "With --headless, bots play. A local game then exits with 1 unless they all get out or it is saved."
        },
        sortOptions = false)
public final class PlatformerCommand extends PlayCommand {
    @Option(names = "--terminal", description = "Shows the game in the terminal instead of a window.")
    boolean terminal;

    @Mixin
    LevelOption level = new LevelOption();

    private int shots;
    private int kills;
    private int pickups;

    @Override
    protected SampleGame game(CommandLine command) {
        if (terminal && options.isHeadless()) {
            throw new ParameterException(command, "--terminal cannot be combined with --headless.");
        }
        if (terminal && !Terminal.isInteractive()) {
            throw new ParameterException(
                    command,
                    "--terminal needs a terminal as its input and output. Start it with java -jar,"
                            + " without pipes or Maven.");
        }
        return new PlatformerGame(level.load(command));
    }

    @Override
    protected Consumer<String> statusMessages(CommandLine command) {
        return terminal ? line -> {} : super.statusMessages(command);
    }

    @Override
    protected boolean show(CommandLine command, GameSession session, PlayerSetup setup) {
        if (!terminal) return options.tryWindow(command, () -> PlatformerWindow.run(session, setup));
        AtomicBoolean began = new AtomicBoolean();
        try {
            PlatformerTerminal.run(session, new PlayerSetup(setup.game(), setup.role(), () -> {
                began.set(true);
                setup.addBots().run();
            }));
        } catch (IOException e) {
            if (!began.get()) {
                throw new ParameterException(
                        command, "This terminal cannot be used. It needs stty, as in Linux, macOS and WSL.", e);
            }
            // Only the terminal failed, so the game is still saved.
            command.getErr().println("The terminal was lost: " + e.getMessage());
        }
        return true;
    }

    @Override
    protected void count(Simulation sim) {
        TickReport report = sim.report();
        shots += report.sent(Events.ShotFired.class).size();
        kills += report.sent(Events.EnemyDied.class).size();
        pickups += report.sent(Events.Collected.class).size();
    }

    @Override
    protected String statistics() {
        return "shots: " + shots + ", enemies defeated: " + kills + ", pickups: " + pickups;
    }

    @Override
    protected String notFinished() {
        return "the bots found no way to the exit";
    }
}
