package dev.mecs.sample;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** An X server of the test's own, with a keyboard and a mouse. */
final class Display {
    static final int WIDTH = 1280;
    static final int HEIGHT = 720;

    private final Programs programs;
    private final Path screen;

    /** What the programs start from now on is shown here. */
    Display(Programs programs, Path folder, String... options) throws IOException {
        Programs.require("Xvfb", "xdotool");
        this.programs = programs;
        screen = folder.resolve("Xvfb_screen0");
        ProcessBuilder server = new ProcessBuilder(
                "Xvfb",
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-nocursor",
                "-fbdir",
                folder.toString(),
                "-screen",
                "0",
                WIDTH + "x" + HEIGHT + "x24");
        server.command().addAll(List.of(options));
        String number = programs.start(server.redirectError(ProcessBuilder.Redirect.DISCARD))
                .inputReader()
                .readLine();
        assertWithMessage("the number of Xvfb's display").that(number).isNotNull();
        programs.setEnvironment("DISPLAY", ":" + number);
    }

    Picture await(String what, Predicate<Picture> wanted) throws Exception {
        try {
            return Programs.await(what, () -> Picture.read(screen), wanted);
        } catch (AssertionError failure) {
            Path file = Path.of("target", what.replaceAll("\\W+", "-") + ".png").toAbsolutePath();
            Picture.read(screen).write(file);
            throw new AssertionError("The window never showed " + what + ". It showed " + file + ".", failure);
        }
    }

    /** Gives the sample's window the keyboard, as a window manager would. */
    void focus() throws Exception {
        send("search --onlyvisible --name MECS windowfocus --sync");
    }

    /** Has xdotool do this. */
    void send(String actions) throws Exception {
        programs.run(List.of(("xdotool " + actions).split(" ")));
    }
}
