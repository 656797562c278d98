package dev.mecs.prefabs;

import com.sun.source.util.JavacTask;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.prefabs.PrefabFolder;
import dev.mecs.processor.prefabs.PrefabResolver;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.tools.ToolProvider;

/**
 * Runs only the processor's reading and resolving of prefab files, against a {@link Dungeon} that javac has read once.
 * That is hundreds of times quicker than compiling the game.
 */
final class QuickPrefabCheck {
    private final JavacTask javac;
    private final TypeElement game;

    QuickPrefabCheck() throws IOException {
        javac = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(
                        null,
                        null,
                        null,
                        List.of("-proc:none"),
                        null,
                        List.of(Build.source(Dungeon.GAME.formatted(""))));
        game = (TypeElement) javac.analyze().iterator().next();
    }

    /**
     * The texts of the errors. Their class is not named here, since the processor's jar moves it to another package.
     */
    List<String> errorsIn(Path folder) {
        List<String> errors = new ArrayList<>();
        Declarations declarations = new Declarations(
                javac.getElements(),
                javac.getTypes(),
                type -> true,
                error -> errors.add(error.text()),
                query -> Optional.empty(),
                module -> module);
        declarations.discover(Set.of(game));
        declarations.stopWaiting();
        PrefabResolver.resolve(
                PrefabFolder.read(folder.toString(), declarations::isSource, error -> errors.add(error.text())),
                declarations);
        return errors;
    }
}
