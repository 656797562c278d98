package dev.mecs.diagnostics.cli;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The command-line options that name a game's class path and class, and the loading of that game. Only these options
 * decide which class is loaded; a snapshot or recording never does.
 */
final class GameOptions {
    @Option(
            names = "--game",
            paramLabel = "CLASS[::METHOD]",
            description = "The game's registry, or a static method that returns its Simulation.Builder.")
    @Nullable
    String game;

    @Option(
            names = {"-cp", "--class-path"},
            paramLabel = "PATH",
            description = "The game's jars and folders, as for java (default: the working folder).")
    String classPath = ".";

    @Option(
            names = "--arg",
            paramLabel = "TEXT",
            description = "An argument for a METHOD that takes String[]. May be repeated.")
    List<String> arguments = new ArrayList<>();

    boolean isGiven() {
        return game != null;
    }

    /** Loads the game, whose classes then stay until the process ends. */
    Simulation.Builder builder() throws IOException {
        Object made = load();
        return made instanceof GameRegistry registry ? Simulation.builder(registry) : (Simulation.Builder) made;
    }

    /** Loads the game's registry. A builder does not expose its registry, so a simulation is built to get it. */
    GameRegistry registry() throws IOException {
        Object made = load();
        if (made instanceof GameRegistry registry) return registry;
        try (Simulation simulation = ((Simulation.Builder) made).build()) {
            return simulation.game();
        }
    }

    /** Returns either a registry or a builder. */
    private Object load() throws IOException {
        if (game == null) {
            throw new CommandFailure(
                    "Playing a recording takes the game's code. Name it with --class-path and --game.");
        }
        ClassLoader loader = GameLoader.of(classPath);
        // Libraries find the game's resources through the context class loader.
        Thread.currentThread().setContextClassLoader(loader);
        int split = game.indexOf("::");
        try {
            Method method = split < 0
                    ? registryMethod(find(game, loader))
                    : method(find(game.substring(0, split), loader), game.substring(split + 2));
            Object made = call(method);
            if (made == null) throw new CommandFailure(game + " returned null.");
            return made;
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            throw new CommandFailure(game + " failed: " + thrown.getCause(), thrown);
        } catch (IllegalAccessException closed) {
            throw new CommandFailure(game + " cannot be called: " + closed.getMessage(), closed);
        }
    }

    private Class<?> find(String name, ClassLoader loader) {
        return GameLoader.find(name, loader)
                .orElseThrow(() -> new CommandFailure("There is no class " + name + " on the class path '" + classPath
                        + "'. Give its package too, and check --class-path."));
    }

    /** The {@code get} of a registry, or of the registry that was generated for this game class. */
    private static Method registryMethod(Class<?> type) {
        String generated = (type.getPackageName().isEmpty() ? "" : type.getPackageName() + ".") + type.getSimpleName()
                + "Registry";
        return method(GameLoader.find(generated, type.getClassLoader()).orElse(type), "get");
    }

    private static Method method(Class<?> type, String name) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name) && givesAGame(method))
                .max(Comparator.comparingInt(Method::getParameterCount))
                .orElseThrow(() -> new CommandFailure(type.getName() + " has no static method " + name
                        + " that takes nothing or String[], and returns a Simulation.Builder or a GameRegistry."));
    }

    private static boolean givesAGame(Method method) {
        List<Class<?>> parameters = List.of(method.getParameterTypes());
        return Modifier.isStatic(method.getModifiers())
                && (parameters.isEmpty() || parameters.equals(List.of(String[].class)))
                && (method.getReturnType() == Simulation.Builder.class
                        || GameRegistry.class.isAssignableFrom(method.getReturnType()));
    }

    private @Nullable Object call(Method method) throws IllegalAccessException, InvocationTargetException {
        method.trySetAccessible();
        if (method.getParameterCount() > 0) {
            return method.invoke(null, (Object) arguments.toArray(String[]::new));
        }
        if (!arguments.isEmpty()) {
            throw new CommandFailure(game + " takes no --arg. Name a method that takes String[].");
        }
        return method.invoke(null);
    }
}
