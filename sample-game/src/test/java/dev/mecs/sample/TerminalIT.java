package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The jar's terminal client, in a tmux of the test's own. */
class TerminalIT {
    /** The step stops a run, and takes a jump. */
    private static final String HALL = """
            ...............
            ...............
            ...............
            ...............
            .....S.o..#...X
            ###############
            """;

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path folder;

    @Test
    void aPersonRunsJumpsShootsAndPausesWithPressesAlone() throws Exception {
        start("--record run");
        await("the hero and the coin", screen -> screen.contains("@-  ()") && screen.contains("<3 <3 <3"));
        tmux("send-keys", "Right");
        await("the hero at the step, with the coin", screen -> screen.contains("@-\"\"") && screen.contains("Coins 1"));
        tmux("send-keys", "x", "Space");
        await("the ending", screen -> screen.contains("You escaped!"));
        tmux("send-keys", "r");
        await("a new round", screen -> screen.contains("@-  ()") && screen.contains("Coins 0"));
        tmux("send-keys", "p");
        await("the pause", screen -> screen.contains("Paused"));
        tmux("resize-window", "-x", "100", "-y", "12");
        await(
                "the hints on the new last row",
                screen -> screen.lines().skip(11).anyMatch(row -> row.matches(" {10,}Left/Right.*")));
        tmux("send-keys", "C-c");

        String report = awaitRestored();
        assertThat(report).containsMatch("(?s)shots: [1-9].*pickups: 1.*exit 0");
        assertThat(report).contains("checksum: " + headless("--replay", "run").checksum());
    }

    @Test
    void aSignalRestoresTheTerminalAndSavesTheGame() throws Exception {
        start("--save saved");
        await("the hero", screen -> screen.contains("@-"));
        long shell = Long.parseLong(tmux("display-message", "-p", "#{pane_pid}").strip());
        ProcessHandle.of(shell).orElseThrow().children().forEach(ProcessHandle::destroy);

        assertThat(awaitRestored()).contains("platformer: stopped at tick");
        assertThat(headless("--load", "saved").out()).contains("player 1: escaped, coins: 1, deaths: 0");
    }

    @Test
    void withNoTerminalItSaysSo() throws Exception {
        programs.sample(folder, "platformer --terminal").result().assertFails(2, "--terminal needs a terminal");
    }

    private void start(String options) throws Exception {
        Programs.require("tmux", "stty");
        Files.writeString(folder.resolve("hall"), HALL);
        Files.writeString(folder.resolve("play"), """
                stty -g > before
                "$JAVA" -XX:TieredStopAtLevel=1 -jar "$JAR" platformer --terminal --level hall %s
                code=$?
                stty -g > after
                echo "exit $code"
                read line
                """.formatted(options));
        programs.setEnvironment("JAVA", Programs.JAVA);
        programs.setEnvironment("JAR", Programs.JAR);
        // In the foreground, the server is a process that the test can end.
        programs.start(new ProcessBuilder("tmux", "-D", "-f", "/dev/null", "-S", socket()));
        Programs.await("tmux", () -> Files.exists(Path.of(socket())), exists -> exists);
        tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", folder.toString(), "sh", "play");
    }

    /** Gives all that the shell's own screen has shown. */
    private String awaitRestored() throws Exception {
        await("the shell", screen -> screen.contains("exit "));
        assertThat(Files.readString(folder.resolve("after"))).isEqualTo(Files.readString(folder.resolve("before")));
        assertThat(tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}")
                        .strip())
                .isEqualTo("0 1");
        return tmux("capture-pane", "-p", "-S", "-");
    }

    private Result headless(String option, String file) {
        return Result.run(
                "platformer",
                "--headless",
                "--level",
                folder.resolve("hall").toString(),
                option,
                folder.resolve(file).toString());
    }

    private void await(String what, Predicate<String> wanted) throws Exception {
        Programs.await(what, () -> tmux("capture-pane", "-p"), wanted);
    }

    private String tmux(String... arguments) throws Exception {
        return programs.run(Stream.concat(Stream.of("tmux", "-f", "/dev/null", "-S", socket()), Stream.of(arguments))
                .toList());
    }

    private String socket() {
        return folder.resolve("tmux").toString();
    }
}
