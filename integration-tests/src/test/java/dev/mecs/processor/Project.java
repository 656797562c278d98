package dev.mecs.processor;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mecs.testing.Folders;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;

/** A build in a folder, by the command line of javac or ecj. */
public record Project(Path folder, List<String> options) {
    static final String TEST_CLASS_PATH = System.getProperty("java.class.path");

    /** The runtime and what it depends on, as a build tool would pass them. */
    public static final String RUNTIME = entries("mecs-(runtime|annotations)|(runtime|annotations)$|openhft|jspecify");

    /** How a tool ended, and what it printed. */
    record Run(boolean succeeded, String log) {}

    private static final class SharedEcj {
        static final StandardJavaFileManager FILES = new EclipseCompiler().getStandardFileManager(null, null, UTF_8);
    }

    public Project(Path folder, String... options) {
        this(folder, List.of(options));
    }

    /** The part of the tests' class path that matches a pattern. */
    public static String entries(String pattern) {
        return Arrays.stream(TEST_CLASS_PATH.split(File.pathSeparator))
                .filter(Pattern.compile(pattern).asPredicate())
                .collect(Collectors.joining(File.pathSeparator));
    }

    public Path classes() {
        return folder.resolve("classes");
    }

    /** Compiles these files, against the libraries and whatever this project compiled before. */
    public Project compile(List<JavaFileObject> sources, Path... libraries) throws IOException {
        return succeeded(runJavac(sources, incrementally(libraries)));
    }

    /** What javac prints as it refuses these files. */
    public String failure(List<JavaFileObject> sources) throws IOException {
        Run run = runJavac(sources, incrementally());
        assertWithMessage("javac said:\n%s", run.log()).that(run.succeeded()).isFalse();
        return run.log();
    }

    Project javac(List<JavaFileObject> sources, String... javacOptions) throws IOException {
        return succeeded(runJavac(sources, javacOptions));
    }

    public Project ecj(List<JavaFileObject> sources, Path... libraries) throws IOException {
        return succeeded(runEcj(sources, libraries));
    }

    Run runEcj(List<JavaFileObject> sources, Path... libraries) throws IOException {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log, true);
        return new Run(BatchCompiler.compile(ecjArguments(sources, libraries), out, out, null), log.toString());
    }

    /** Through javax.tools, with one file manager: making one lists the whole JDK, which outlasts a small game. */
    Run runEcjAsTool(List<JavaFileObject> sources) throws IOException {
        StringWriter log = new StringWriter();
        List<String> arguments = List.of(ecjArguments(sources));
        // The option adds to what the file manager has.
        SharedEcj.FILES.setLocation(StandardLocation.CLASS_PATH, List.of());
        int firstFile = arguments.size() - sources.size();
        Iterable<? extends JavaFileObject> files =
                SharedEcj.FILES.getJavaFileObjectsFromStrings(arguments.subList(firstFile, arguments.size()));
        boolean succeeded = new EclipseCompiler()
                .getTask(log, SharedEcj.FILES, null, arguments.subList(0, firstFile), null, files)
                .call();
        return new Run(succeeded, log.toString());
    }

    private String[] ecjArguments(List<JavaFileObject> sources, Path... libraries) throws IOException {
        return arguments(sources, "-17", "-Xemacs", "-warn:none", "-classpath", classPath(libraries));
    }

    // javac's processing lint objects to generating a class again, which every incremental build does.
    private String[] incrementally(Path... libraries) {
        return new String[] {"-Xlint:all,-path,-processing", "-classpath", classPath(libraries)};
    }

    private String classPath(Path... libraries) {
        StringBuilder classPath = new StringBuilder(classes() + File.pathSeparator + RUNTIME);
        for (Path library : libraries) {
            classPath.append(File.pathSeparator).append(library);
        }
        return classPath.toString();
    }

    private Run runJavac(List<JavaFileObject> sources, String... javacOptions) throws IOException {
        Stream<String> strict = Stream.of("-Werror", "-processorpath", TEST_CLASS_PATH);
        return run(
                "javac",
                arguments(
                        sources, Stream.concat(strict, Stream.of(javacOptions)).toArray(String[]::new)));
    }

    private String[] arguments(List<JavaFileObject> sources, String... first) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(first));
        arguments.addAll(options);
        arguments.addAll(List.of("-encoding", "UTF-8", "-processor", MecsProcessor.class.getName()));
        arguments.addAll(List.of("-d", Files.createDirectories(classes()).toString()));
        arguments.addAll(List.of(
                "-s", Files.createDirectories(folder.resolve("generated")).toString()));
        for (JavaFileObject source : sources) {
            Path file = folder.resolve("src").resolve(source.toUri().getPath());
            Files.createDirectories(file.getParent());
            arguments.add(
                    Files.writeString(file, source.getCharContent(true), UTF_8).toString());
        }
        return arguments.toArray(String[]::new);
    }

    private Project succeeded(Run run) {
        assertWithMessage("The tool said:\n%s", run.log()).that(run.succeeded()).isTrue();
        return this;
    }

    public Path jar() {
        Path jar = folder.resolve("library.jar");
        succeeded(
                run("jar", "--create", "--file", jar.toString(), "-C", classes().toString(), "."));
        return jar;
    }

    /** The text of every generated source, by path. */
    public Map<String, String> generated() throws IOException {
        return Folders.read(folder.resolve("generated"));
    }

    /** The bytes of every class and generated source, by path. */
    Map<String, String> output() throws IOException {
        Map<String, String> output = Folders.read(folder);
        output.keySet().removeIf(file -> Path.of(file).startsWith("src"));
        return output;
    }

    private static Run run(String tool, String... arguments) {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log, true);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments);
        return new Run(status == 0, log.toString());
    }
}
