package dev.mecs.processor;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/** A build in a folder, by javac's command line. */
record Project(Path folder) {
    static final String TEST_CLASS_PATH = System.getProperty("java.class.path");

    Path classes() {
        return folder.resolve("classes");
    }

    /** Compiles these files, against the libraries and whatever this project compiled before. */
    Project compile(List<JavaFileObject> sources, Path... libraries) throws IOException {
        StringBuilder classPath = new StringBuilder(classes() + File.pathSeparator + TEST_CLASS_PATH);
        for (Path library : libraries) {
            classPath.append(File.pathSeparator).append(library);
        }
        // javac's processing lint objects to generating a class again, which every incremental build does.
        return javac(sources, "-Xlint:all,-path,-processing", "-classpath", classPath.toString());
    }

    Project javac(List<JavaFileObject> sources, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-Werror", "-encoding", "UTF-8", "-processorpath", TEST_CLASS_PATH));
        arguments.addAll(List.of("-processor", MecsProcessor.class.getName()));
        arguments.addAll(List.of("-d", Files.createDirectories(classes()).toString()));
        arguments.addAll(List.of(
                "-s", Files.createDirectories(folder.resolve("generated")).toString()));
        for (JavaFileObject source : sources) {
            Path file = folder.resolve("src").resolve(source.toUri().getPath());
            Files.createDirectories(file.getParent());
            arguments.add(
                    Files.writeString(file, source.getCharContent(true), UTF_8).toString());
        }
        run("javac", arguments.toArray(String[]::new));
        return this;
    }

    Path jar() {
        Path jar = folder.resolve("library.jar");
        run("jar", "--create", "--file", jar.toString(), "-C", classes().toString(), ".");
        return jar;
    }

    /** The bytes of every class and generated source, by path. */
    Map<String, String> output() throws IOException {
        Map<String, String> output = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!file.startsWith(folder.resolve("src"))) {
                    output.put(
                            folder.relativize(file).toString(), HexFormat.of().formatHex(Files.readAllBytes(file)));
                }
            }
        }
        return output;
    }

    private static void run(String tool, String... arguments) {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log, true);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments);
        assertWithMessage("%s said:\n%s", tool, log).that(status).isEqualTo(0);
    }
}
