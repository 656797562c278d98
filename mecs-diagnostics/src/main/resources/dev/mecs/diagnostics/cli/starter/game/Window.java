package game;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.BitmapFontCache;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import java.io.IOException;

/** A libGDX window, which joins a server and runs a frame of the {@link Screen} whenever it draws. */
final class Window extends ApplicationAdapter {
    private final Client.Builder connection;
    private ShapeRenderer shapes;
    private SpriteBatch batch;
    private BitmapFontCache text;
    private Client client; // Null if it could not join.
    private String failure;

    private Window(Client.Builder connection) {
        this.connection = connection;
    }

    /** Returns when the window has closed. */
    static void open(Client.Builder connection) {
        Lwjgl3ApplicationConfiguration.useGlfwAsync(); // Without this, macOS needs a flag for the JVM.
        Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
        config.setTitle("@NAME@");
        config.setWindowedMode(Gems.WIDTH, Gems.HEIGHT);
        config.setResizable(false);
        config.setForegroundFPS(144);
        config.setBackBufferConfig(8, 8, 8, 8, 0, 0, 4); // Four samples to a pixel smooth the edges.
        config.disableAudio(true);
        new Lwjgl3Application(new Window(connection), config);
    }

    @Override
    public void create() {
        shapes = new ShapeRenderer();
        batch = new SpriteBatch();
        text = new BitmapFont().newFontCache();
        try {
            client = connection.join(View.builder(ScreenRegistry.get())
                    .resource(ShapeRenderer.class, shapes)
                    .resource(BitmapFontCache.class, text));
        } catch (IOException e) {
            // A full room or an old version is no crash, and a player has no terminal to read the reason in.
            failure = e.getMessage();
            System.err.println(failure);
        }
    }

    @Override
    public void render() {
        ScreenUtils.clear(Color.BLACK);
        GlyphLayout status =
                new GlyphLayout(text.getFont(), status(), Color.LIGHT_GRAY, Gems.WIDTH - 32, Align.left, true);
        text.setText(status, 16, 16 + status.height);

        shapes.begin(ShapeRenderer.ShapeType.Filled);
        if (client != null) client.view().update(Gdx.graphics.getDeltaTime());
        shapes.end();

        batch.begin();
        text.draw(batch);
        batch.end();
        if (Gdx.input.isKeyJustPressed(Keys.ESCAPE)) Gdx.app.exit();
    }

    private String status() {
        if (client == null) return failure;
        String playing = client.isConnected() ? "Arrow keys or WASD move. Escape quits." : "Reconnecting...";
        return client.view().disconnected().orElse(playing);
    }

    @Override
    public void dispose() {
        if (client != null) client.close();
        shapes.dispose();
        batch.dispose();
        text.getFont().dispose();
    }
}
