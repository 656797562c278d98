package dev.mecs.dev;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A running dev mode, as an author sees it: files to save, lines to enter, and what the terminal prints. */
public final class DevSession implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 180;

    private final Path project;
    private final Process process;
    private final BlockingQueue<String> unread = new LinkedBlockingQueue<>();
    private final List<String> printed = new ArrayList<>();

    /** Takes a process whose errors go to its output. */
    public DevSession(Path project, Process process) {
        this.project = project;
        this.process = process;
        Thread reader = new Thread(() -> process.inputReader().lines().forEach(unread::add));
        reader.setDaemon(true);
        reader.setUncaughtExceptionHandler((thread, closed) -> unread.add(closed.toString()));
        reader.start();
    }

    /** Replaces some text of a file under src/main, and saves it as editors do: by renaming a new file over it. */
    public void edit(String file, String from, String to) throws IOException {
        Path path = project.resolve("src/main").resolve(file);
        String text = Files.readString(path);
        assertWithMessage(file).that(text).contains(from);
        Path temporary = Files.writeString(Path.of(path + "___jb_tmp___"), text.replace(from, to));
        Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
    }

    public void enter(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    /** Reads on until a line has that text, and gives all that was read. */
    public String await(String text) throws InterruptedException {
        int from = printed.size();
        while (printed.size() == from || !printed.get(printed.size() - 1).contains(text)) {
            String line = unread.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            assertWithMessage("A line with %s, after:\n%s", text, log())
                    .that(line)
                    .isNotNull();
            printed.add(line);
            assertWithMessage(log()).that(line).doesNotContain("The game has ended");
        }
        return String.join("\n", printed.subList(from, printed.size()));
    }

    /** All that has been read. */
    public String log() {
        return String.join("\n", printed);
    }

    /** Quits as an author would, and gives the exit code. */
    public int quit() throws IOException, InterruptedException {
        enter("q");
        assertWithMessage("It has ended")
                .that(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .isTrue();
        return process.exitValue();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroy();
    }
}
