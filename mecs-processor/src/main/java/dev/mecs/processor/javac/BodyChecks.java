package dev.mecs.processor.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.validate.SuppressedCodes;
import dev.mecs.processor.validate.UnreceivedMessages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules that look inside method bodies. javac analyses and writes one class at a time, and a tree is good only
 * between the two. So each class is summarised then, and the rules run once, when the last has been.
 */
public final class BodyChecks {
    /** What the rules need from the rounds, and where their findings go. */
    public interface Host {
        /** What the rounds read, or nothing if they found errors: stand-ins have then replaced generated code. */
        Optional<Compiled> compiled();

        void report(Diagnostic mistake, @Nullable Site site);

        /** The rules have run. */
        void finished();
    }

    private final ProcessingEnvironment javac;
    private final Host host;
    private final Descriptors descriptors;

    private final Set<String> awaited = new HashSet<>();
    private final Map<String, ClassCode> sources = new TreeMap<>();
    private final Map<String, Suppressions> unwritten = new HashMap<>();
    private final List<Slip> slips = new ArrayList<>();
    private final List<IdleMethod> unmarked = new ArrayList<>();
    private @Nullable ClassFiles files;
    private boolean done;

    private BodyChecks(ProcessingEnvironment javac, Host host) {
        this.javac = javac;
        this.host = host;
        descriptors = new Descriptors(javac.getElementUtils(), javac.getTypeUtils());
    }

    private ClassFiles files() {
        if (files == null) {
            files = new ClassFiles(
                    javac, Member.topLevel(sources.keySet().iterator().next()));
        }
        return files;
    }

    /** Has the rules run later in this compilation. It gives false if the compiler is not javac. */
    public static boolean install(ProcessingEnvironment environment, Host host) {
        Optional<ProcessingEnvironment> javac = Javac.within(environment);
        if (javac.isPresent()) {
            Listener.attach(new BodyChecks(javac.get(), host));
        }
        return javac.isPresent();
    }

    private static Stream<ClassTree> classesOf(CompilationUnitTree unit) {
        return unit.getTypeDecls().stream().filter(ClassTree.class::isInstance).map(ClassTree.class::cast);
    }

    private static String nameOf(CompilationUnitTree unit, ClassTree type) {
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        return prefix.replace('.', '/') + type.getSimpleName();
    }

    private void analysed(CompilationUnitTree unit, TypeElement type) {
        String name = descriptors.name(type);
        if (!awaited.remove(name) || host.compiled().isEmpty()) {
            return;
        }
        SourceReader reader = new SourceReader(javac, descriptors, unit);
        classesOf(unit)
                .filter(tree -> tree.getSimpleName().contentEquals(type.getSimpleName()))
                .limit(1)
                .forEach(tree -> reader.readClass(new TreePath(new TreePath(unit), tree), Set.of()));
        reader.classes().forEach(code -> sources.put(code.name(), code));
        slips.addAll(reader.slips());
        unmarked.addAll(reader.unmarked());
        unwritten.put(name, reader.suppressions());
        // With calls missing, the rules would report what is not so.
        done |= reader.isErroneous();
        if (awaited.isEmpty()) {
            check();
        }
    }

    private void generated(TypeElement type) {
        String name = descriptors.name(type);
        Suppressions suppressions = unwritten.remove(name);
        try {
            if (suppressions != null) files().keep(name, suppressions);
        } catch (IOException e) {
            javac.getMessager()
                    .printMessage(
                            Kind.ERROR,
                            "MECS could not write " + name + Suppressions.EXTENSION + ": " + e.getMessage());
        }
    }

    /** A class that javac only looked up, as under {@code -implicit:none}, is never analysed. */
    private void ended() {
        if (unwritten.isEmpty()) check();
    }

    private void check() {
        Compiled compiled = host.compiled().orElse(null);
        if (done || compiled == null || sources.isEmpty()) {
            return;
        }
        done = true;
        Program program = new Program(sources.values(), files());
        for (Slip slip : slips) {
            host.report(slip.diagnostic(), slip.site());
            withdraw(slip.site());
        }
        Sides sides = new Sides(program, compiled);
        Wall wall = new Wall(program, sides);
        List<GameModel> games = heldTo(Code.MECS007, compiled.games());
        report(wall.checkSimulation(sides.simulationClasses(games)), games);
        List<GameModel> views = heldTo(Code.MECS007, compiled.views());
        report(wall.checkViews(sides.viewEntries(views)), views);

        games = heldTo(Code.MECS008, compiled.games());
        CallGraph graph = new CallGraph(program, Code.MECS008, wall::stopsSimulation);
        sides.start(graph, sides.simulationClasses(games));
        List<Step> steps = graph.walk().stream()
                .filter(step -> !wall.stopsSimulation(step.use()))
                .toList();
        report(Determinism.check(program, graph, steps), games);
        games = heldTo(Code.MECS014, compiled.gamesAndViews());
        report(CommandOrder.check(program, games), games);
        List<Slip> idle = IdleMethod.check(unmarked, program, compiled);
        idle.forEach(warning -> host.report(warning.diagnostic(), warning.site()));
        // A message may look unreceived only because it went to the wrong method, or its interpreter is unmarked.
        if (slips.isEmpty() && idle.isEmpty()) {
            UnreceivedMessages.check(compiled, javac.getElementUtils(), new MessageTraffic(program, graph, steps))
                    .forEach((message, warning) ->
                            host.report(warning, siteOf(message).orElse(null)));
        }
        host.finished();
    }

    /** The games or views that do not lift a rule for the modules that they take from libraries. */
    private List<GameModel> heldTo(Code rule, List<GameModel> games) {
        return games.stream()
                .filter(game -> !SuppressedCodes.lifts(
                        javac.getElementUtils().getTypeElement(game.type().canonicalName()), rule))
                .toList();
    }

    private void report(List<Verdict> verdicts, List<GameModel> games) {
        for (Verdict verdict : verdicts) {
            Site site = verdict.inSource()
                    .map(use -> use.place().site())
                    .or(() -> games.stream()
                            .flatMap(game -> siteOf(game.type()).stream())
                            .findFirst())
                    .orElse(null);
            host.report(verdict.diagnostic(), site);
            withdraw(site);
        }
    }

    private void giveUp(Throwable cause) {
        done = true;
        String where = Arrays.stream(cause.getStackTrace())
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
        javac.getMessager()
                .printMessage(
                        Kind.WARNING,
                        "MECS could not read the method bodies, so determinism (MECS008) was not checked: " + cause
                                + where + ". Please report this.");
    }

    private Optional<Site> siteOf(ClassRef type) {
        return Optional.ofNullable(sources.get(Member.internalName(type))).map(ClassCode::site);
    }

    /** Removes the class files of the file at fault, or of all sources if no one file is. */
    private void withdraw(@Nullable Site site) {
        for (ClassCode code : sources.values()) {
            if (code.name().equals(Member.topLevel(code.name()))
                    && (site == null
                            || site.unit()
                                    .equals(Objects.requireNonNull(code.site()).unit()))) {
                try {
                    files().withdraw(code.name());
                } catch (IOException e) {
                    javac.getMessager()
                            .printMessage(
                                    Kind.WARNING, "MECS could not delete " + e.getMessage() + ". Rebuild from clean.");
                }
            }
        }
    }

    /** A class of its own, so that no other needs javac's API in order to load. */
    private static final class Listener implements TaskListener {
        private final BodyChecks checks;

        private Listener(BodyChecks checks) {
            this.checks = checks;
        }

        static void attach(BodyChecks checks) {
            JavacTask.instance(checks.javac).addTaskListener(new Listener(checks));
        }

        @Override
        public void finished(TaskEvent event) {
            try {
                handle(event);
            } catch (RuntimeException | StackOverflowError e) {
                // Thrown on, this would end the user's build as a crash of the compiler.
                checks.giveUp(e);
            }
        }

        private void handle(TaskEvent event) {
            CompilationUnitTree unit = event.getCompilationUnit();
            TypeElement type = event.getTypeElement();
            if (event.getKind() == TaskEvent.Kind.ENTER) {
                // Every file is entered again after the last round.
                classesOf(unit).forEach(tree -> checks.awaited.add(nameOf(unit, tree)));
            } else if (event.getKind() == TaskEvent.Kind.ANALYZE && type != null) {
                checks.analysed(unit, type);
            } else if (event.getKind() == TaskEvent.Kind.GENERATE && type != null) {
                checks.generated(type);
            } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
                checks.ended();
            }
        }
    }
}
