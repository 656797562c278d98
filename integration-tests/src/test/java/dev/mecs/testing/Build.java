package dev.mecs.testing;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.mecs.processor.MecsProcessor;
import dev.mecs.runtime.GameRegistry;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Compiles games from text with the real javac and processor, and loads them. */
public final class Build {
    private static final Pattern PACKAGE = Pattern.compile("^\\s*package\\s+([\\w.]+);", Pattern.MULTILINE);
    private static final Pattern TYPE = Pattern.compile("\\b(?:class|interface|enum|record)\\s+(\\w+)");
    private static final String OUTPUT = "/CLASS_OUTPUT/";

    // Opening all of the tests' jars would take a third of a small game's time in javac.
    private static final List<File> CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(Pattern.compile("classes$|mecs-|openhft|jspecify|guava").asPredicate())
            .map(File::new)
            .toList();

    private Build() {}

    /** javac with the processor, and with every warning an error. */
    public static Compiler javac() {
        return Compiler.javac()
                .withClasspath(CLASS_PATH)
                .withProcessors(new MecsProcessor())
                .withOptions("-Xlint:all,-path", "-Werror");
    }

    /** A source file, named after its package and its first type. */
    public static JavaFileObject source(String text) {
        Matcher packageName = PACKAGE.matcher(text);
        Matcher type = TYPE.matcher(text);
        if (!type.find()) {
            throw new IllegalArgumentException("No type in " + text);
        }
        return JavaFileObjects.forSourceString(
                (packageName.find() ? packageName.group(1) + "." : "") + type.group(1), text);
    }

    public static Compilation compile(String... sources) {
        return javac().compile(Arrays.stream(sources).map(Build::source).toList());
    }

    /** Writes the class files of a compilation, which must have succeeded, into a folder. */
    public static Path writeClasses(Compilation compilation, Path folder) throws IOException {
        CompilationSubject.assertThat(compilation).succeeded();
        for (JavaFileObject file : compilation.generatedFiles()) {
            String path = file.toUri().getPath();
            // The file manager also lists files that the processor only looked for.
            if (path.startsWith(OUTPUT) && file.getLastModified() > 0) {
                Path target = folder.resolve(path.substring(OUTPUT.length()));
                Files.createDirectories(target.getParent());
                try (InputStream bytes = file.openInputStream()) {
                    Files.copy(bytes, target, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
        return folder;
    }

    /** A loader of these folders or jars, which shares MECS with the tests. */
    public static URLClassLoader load(Path... classPath) throws IOException {
        URL[] urls = new URL[classPath.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = classPath[i].toUri().toURL();
        }
        return new URLClassLoader(urls, Build.class.getClassLoader());
    }

    /** A loader of the classes of a compilation, which must have succeeded. It shares MECS with the tests. */
    public static ClassLoader load(Compilation compilation) {
        CompilationSubject.assertThat(compilation).succeeded();
        return new ClassLoader(Build.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                JavaFileObject file = compilation
                        .generatedFile(StandardLocation.CLASS_OUTPUT, name.replace('.', '/') + ".class")
                        .orElseThrow(() -> new ClassNotFoundException(name));
                try (InputStream in = file.openInputStream()) {
                    byte[] bytes = in.readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        };
    }

    /** The registry of the top-level game class with this name. */
    public static GameRegistry registry(ClassLoader loader, String game) throws ReflectiveOperationException {
        return (GameRegistry)
                loader.loadClass(game + "Registry").getMethod("get").invoke(null);
    }
}
