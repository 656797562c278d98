package dev.mecs.processor.dev;

import dev.mecs.diagnostics.assets.WalDatabase;
import dev.mecs.processor.dev.classes.ClassSet;
import dev.mecs.processor.dev.classes.Instruction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Runs a game's own main, and reloads its simulations and views whenever a file is saved. Its class path is the game's
 * libraries and this jar. {@link DevOptions#USAGE} has the command line.
 */
public final class DevMode {
    private static final long POLL_MILLIS = 40;
    private static final Pattern BACKUP = Pattern.compile("#.*|.*(~|\\.tmp|\\.sw.|\\.bak|___)|\\d+");

    private final DevOptions options;
    private final IncrementalCompiler compiler;
    private final FileWatcher watcher = new FileWatcher();
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    // Those that have changed since the game started, which no reload gives it.
    private final Set<String> changedResources = new TreeSet<>();
    private volatile @Nullable GameProcess game;
    private @Nullable ClassSet compiled;

    private DevMode(DevOptions options, JavaCompiler javac, Path folder) throws IOException {
        this.options = options;
        compiler = new IncrementalCompiler(options, javac, folder);
        watcher.watch(options.sources(), name -> name.endsWith(".java") && !name.equals("module-info.java"));
        watcher.watch(options.resources(), name -> !BACKUP.matcher(name).matches());
        options.prefabs().ifPresent(prefabs -> watcher.watch(prefabs, name -> name.endsWith(".json")));
        if (options.assets().isPresent()) {
            watcher.watch(options.assets().get(), name -> true);
            watcher.watch(WalDatabase.logOf(options.assets().get()), name -> true);
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        try {
            DevOptions options = DevOptions.parse(args);
            JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
            if (javac == null) throw new IllegalArgumentException("This Java has no compiler. Run dev mode on a JDK.");
            Path folder = Files.createTempDirectory("mecs-dev");
            DevMode mode = new DevMode(options, javac, folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> mode.cleanUp(folder)));
            mode.run();
        } catch (IllegalArgumentException mistake) {
            System.err.println(mistake.getMessage() + "\n" + DevOptions.USAGE);
            System.exit(2);
        }
    }

    private void run() throws IOException, InterruptedException {
        Thread keyboard = new Thread(this::readLines, "mecs-dev-keyboard");
        keyboard.setDaemon(true);
        keyboard.start();
        say("Compiling " + options.sources() + ".");
        update();
        while (!hasFinished()) {
            String line = lines.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (line != null && line.strip().equals("q")) return;
            if (line != null) {
                obey(line);
            } else if (watcher.isTouched()) {
                update();
            }
        }
    }

    private void readLines() {
        new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset()))
                .lines()
                .forEach(lines::add);
    }

    /** A game that ends well ends dev mode. After a failure the compiler stays, for the mended game. */
    private boolean hasFinished() {
        GameProcess running = game;
        OptionalInt code = running == null ? OptionalInt.empty() : running.exitCode();
        if (code.isEmpty()) return false;
        game = null;
        if (code.getAsInt() != 0) {
            say("The game has ended with code " + code.getAsInt()
                    + ". Save a file or enter r to start it, or q to quit.");
        }
        return code.getAsInt() == 0;
    }

    private void obey(String line) throws IOException, InterruptedException {
        GameProcess running = game;
        if (line.strip().equals("r")) {
            compile(watcher.takeChanges(), true);
        } else if (running != null) {
            running.send(new Instruction(
                    line.strip().equals("l") ? Instruction.Kind.ALLOW_LOSS : Instruction.Kind.INPUT, line));
        }
    }

    private void update() throws IOException, InterruptedException {
        Set<Path> changed = watcher.takeChanges();
        if (!changed.isEmpty()) compile(changed, false);
    }

    /** Compiles until no file has changed meanwhile, so that saves which follow each other are one reload. */
    private void compile(Set<Path> first, boolean restart) throws IOException, InterruptedException {
        String output = "";
        Set<Path> changed = first;
        // After errors, a fresh start also compiles afresh.
        boolean again = restart && compiled == null;
        if (again) compiler.forget();
        do {
            Set<Path> code = new TreeSet<>();
            for (Path file : changed) {
                if (file.startsWith(options.resources())) changedResources.add(String.valueOf(file.getFileName()));
                else code.add(file);
            }
            if (again || !code.isEmpty()) {
                IncrementalCompiler.Result result = compiler.compile(code, sources());
                compiled = result.classes().orElse(null);
                output = result.output();
            }
            again = false;
            changed = watcher.takeChanges();
        } while (!changed.isEmpty());
        System.out.print(output);
        deliver(output, restart);
    }

    private Set<Path> sources() {
        return watcher.files().stream()
                .filter(file ->
                        file.startsWith(options.sources()) && file.toString().endsWith(".java"))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void deliver(String output, boolean restart) throws IOException {
        GameProcess running = game;
        if (compiled == null) {
            String text = running == null
                    ? "The game does not compile. Mend it and save."
                    : "Not reloaded: the game does not compile, and goes on with its old code.";
            if (running != null && !output.isEmpty()) {
                running.send(new Instruction(Instruction.Kind.ERRORS, text + "\n" + output.strip()));
            }
            say(text);
        } else if (running != null && !restart) {
            running.sendClasses(compiled, String.join(", ", changedResources));
        } else {
            if (running != null) running.stop();
            changedResources.clear();
            say("Starting " + options.mainClass()
                    + ". Save a file to reload it. Enter r to start afresh, or q to quit.");
            game = new GameProcess(options, compiled);
        }
    }

    private void cleanUp(Path folder) {
        GameProcess running = game;
        if (running != null) running.stop();
        try {
            IncrementalCompiler.emptyFolder(folder);
            Files.delete(folder);
        } catch (IOException | UncheckedIOException stillCompiling) {
            say(folder + " could not be deleted.");
        }
    }

    private static void say(String text) {
        System.out.println("[dev] " + text);
    }
}
