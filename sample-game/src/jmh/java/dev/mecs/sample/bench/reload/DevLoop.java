package dev.mecs.sample.bench.reload;

import dev.mecs.processor.dev.DevMode;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Edits a copy of the samples under dev mode, and times each edit from the save to the arena's first tick with it. Run
 * it in the repository's root. Its argument is the number of reloads for the memory test, 200 by default. With
 * {@code --maven} after that, it also times {@code mvn -o compile} for the same edits, in the copy.
 */
public final class DevLoop {
    private static final String SAMPLES = "sample-game";
    private static final String RULES = renamed("src/main/java/dev/mecs/sample/arena/sim/");
    private static final int WARM_UP = 15;
    private static final int TIMED = 9;
    private static final int FIELDS = 7;

    private final Path project;
    private int edits;

    private interface Edit {
        void save() throws IOException;
    }

    private DevLoop(Path project) {
        this.project = project;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Path root = Files.createTempDirectory("mecs-dev-loop");
        try {
            Path project = root.resolve(SAMPLES);
            for (String part : List.of("pom.xml", ".mvn", "config", SAMPLES + "/pom.xml", SAMPLES + "/src/main")) {
                copy(Path.of(part), root.resolve(part));
            }
            String main = WatchedArena.class.getName().replace('.', '/') + ".java";
            copy(
                    Path.of(SAMPLES, "src/jmh/java", main),
                    project.resolve("src/main/java").resolve(main));
            DevLoop loop = new DevLoop(project);
            loop.timeDevMode(args.length > 0 ? Integer.parseInt(args[0]) : 200);
            Files.delete(project.resolve("src/main/java").resolve(renamed(main)));
            if (List.of(args).contains("--maven")) loop.timeMaven();
        } finally {
            try (Stream<Path> all = Files.walk(root)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) Files.delete(path);
            }
        }
    }

    private void changeSystem() throws IOException {
        replace("Movement.java", "WALK_SPEED \\* (1\\.0+\\d+f \\* )?", "WALK_SPEED * 1.000" + ++edits + "f * ");
    }

    /** Only prefab files make a boss, so a new field of it needs no other edit. */
    private void addField() throws IOException {
        replace("Components.java", "record Boss\\((int [^)]*)?\\)", "record Boss(int extra" + ++edits + ", $1)");
    }

    private void replace(String name, String pattern, String replacement) throws IOException {
        Path file = project.resolve(RULES + name);
        String text = Files.readString(file);
        String changed = text.replaceFirst(pattern, replacement).replace(", )", ")");
        if (changed.equals(text)) throw new IllegalStateException(name + " has no " + pattern + " to edit.");
        Files.writeString(file, changed);
    }

    private void timeDevMode(int reloads) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DevMode.class.getName(),
                        "--project=" + project,
                        "-Amecs.assets=" + project.resolve("src/main/assets/pickups.sql"),
                        // Soft references would otherwise keep old classes until memory is short.
                        "-J-XX:SoftRefLRUPolicyMSPerMB=0",
                        renamed(WatchedArena.class.getName()))
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = process.inputReader();
                BufferedWriter input = process.outputWriter()) {
            await(output, WatchedArena.TICKED);
            time(this::changeSystem, WARM_UP, output);
            print("dev mode, a changed system", time(this::changeSystem, TIMED, output));
            print("dev mode, a new field", time(this::addField, FIELDS, output));
            for (int quarter = 0; quarter <= 4 && reloads > 0; quarter++) {
                if (quarter > 0) time(this::changeSystem, reloads / 4, output);
                input.write("\n");
                input.flush();
                System.out.println(
                        "after " + reloads / 4 * quarter + " more reloads: " + await(output, WatchedArena.USES));
            }
        } finally {
            process.destroy();
            process.waitFor();
        }
    }

    private static long[] time(Edit edit, int times, BufferedReader output) throws IOException {
        long[] millis = new long[times];
        for (int i = 0; i < times; i++) {
            edit.save();
            long start = System.nanoTime();
            await(output, WatchedArena.TICKED);
            millis[i] = (System.nanoTime() - start) / 1_000_000;
        }
        return millis;
    }

    private static String await(BufferedReader output, String start) throws IOException {
        StringBuilder read = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(start)) return line.substring(start.length());
            read.append(line).append('\n');
            if (line.matches("\\[dev] (Not reloaded|The game|The view|Paused).*")) break;
        }
        throw new IllegalStateException("Dev mode did not get as far as that:\n" + read);
    }

    /** Without the project's own linters, which a game's build would not have. MECS must have been installed. */
    private void timeMaven() throws IOException, InterruptedException {
        maven(() -> {});
        print("mvn -o compile, a changed system", maven(this::changeSystem), maven(this::changeSystem));
        print("mvn -o compile, a new field", maven(this::addField), maven(this::addField));
    }

    private long maven(Edit edit) throws IOException, InterruptedException {
        edit.save();
        long start = System.nanoTime();
        String mvn = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        Process process = new ProcessBuilder(mvn, "-o", "-q", "-Pquick", "compile")
                .directory(project.toFile())
                .inheritIO()
                .start();
        if (process.waitFor() != 0) throw new IllegalStateException("Maven failed. Run mvn -Pquick install first.");
        return (System.nanoTime() - start) / 1_000_000;
    }

    private static void print(String what, long... millis) {
        long[] sorted = millis.clone();
        Arrays.sort(sorted);
        System.out.println(what + ": median " + sorted[(sorted.length - 1) / 2] + " ms of " + Arrays.toString(millis));
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Path target = Path.of(renamed(to.resolve(from.relativize(file)).toString()));
                Files.createDirectories(target.getParent());
                Files.writeString(target, renamed(Files.readString(file)));
            }
        }
    }

    /** The copy is in another package, since the samples' own classes are on this class path. */
    private static String renamed(String text) {
        return text.replaceAll("(dev[./\\\\]mecs[./\\\\])sample", "$1copy");
    }
}
