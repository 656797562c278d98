package dev.mecs.sample.gdx;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.mecs.sample.cli.GameSession;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.Platform;

/**
 * Opens a libGDX window for a {@link GameSession}, and runs its frame loop. It handles the keys that pause, step and
 * quit any game, and show its network.
 */
public final class Window {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;

    /** For drivers that ignore vertical sync. */
    private static final int MAX_FRAME_RATE = 240;

    private final String title;
    private final Class<?> owner;
    private final List<String> sheets;

    /** The sprite sheets are resources beside the owner's class. */
    public Window(String title, Class<?> owner, String... sheets) {
        this.title = title;
        this.owner = owner;
        this.sheets = List.of(sheets);
    }

    /**
     * Opens the window, and returns when it is closed or the session is over.
     *
     * @param client is given the canvas once, and gives what to do with the seconds of each frame
     * @return why no window can open, if that is so. The session has then not been used
     */
    public Optional<String> run(GameSession session, Function<Canvas, DoubleConsumer> client) {
        ByteArrayOutputStream errorOutput = new ByteArrayOutputStream();
        Lwjgl3ApplicationConfiguration.errorStream = new PrintStream(errorOutput, true, StandardCharsets.UTF_8);
        Frames frames = new Frames(session, client);
        try {
            choosePlatform();
            new Lwjgl3Application(frames, configuration()); // It returns when the window has closed.
            return Optional.empty();
        } catch (GdxRuntimeException | IllegalStateException | LinkageError e) {
            if (frames.opened) throw e;
            return Optional.of(errorOutput
                    .toString(StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.contains("Description"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(String.valueOf(e.getMessage()).lines().findFirst().orElse(e.toString())));
        }
    }

    private static void choosePlatform() {
        // On macOS this picks a GLFW that hands its calls to the process's first thread, so the JVM needs no flag.
        Lwjgl3ApplicationConfiguration.useGlfwAsync();
        // Merely trying Wayland where there is none makes its library print an error.
        if (Platform.get() == Platform.LINUX && System.getenv("WAYLAND_DISPLAY") == null) {
            GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
        }
    }

    private Lwjgl3ApplicationConfiguration configuration() {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle(title);
        configuration.setWindowedMode(WIDTH, HEIGHT);
        configuration.setWindowSizeLimits(Canvas.MIN_WIDTH, Canvas.MIN_HEIGHT, -1, -1);
        configuration.setForegroundFPS(MAX_FRAME_RATE);
        configuration.disableAudio(true);
        return configuration;
    }

    private final class Frames extends ApplicationAdapter {
        private final GameSession session;
        private final Function<Canvas, DoubleConsumer> client;
        private @Nullable Canvas canvas;
        private DoubleConsumer frame = seconds -> {};
        private boolean opened;

        Frames(GameSession session, Function<Canvas, DoubleConsumer> client) {
            this.session = session;
            this.client = client;
        }

        @Override
        public void create() {
            opened = true;
            canvas = new Canvas(owner, sheets);
            frame = client.apply(canvas);
        }

        @Override
        public void render() {
            if (Keyboard.pressed(Keys.P, Keys.ESCAPE)) session.togglePause();
            if (Keyboard.pressed(Keys.N)) session.step();
            if (Keyboard.pressed(Keys.F3)) session.playback().toggleNetwork();
            Objects.requireNonNull(canvas).begin();
            frame.accept(Gdx.graphics.getDeltaTime());
            canvas.end();
            // The playback shows a pause only after the frame, and a slow frame may have both keys.
            if (Keyboard.pressed(Keys.Q) && !session.playback().isRunning()) session.stop();
            if (session.isOver()) Gdx.app.exit();
        }

        @Override
        public void dispose() {
            if (canvas != null) canvas.close();
        }
    }
}
