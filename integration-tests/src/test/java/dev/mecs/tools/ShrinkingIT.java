package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.processor.Project;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Server;
import dev.mecs.testing.Build;
import dev.mecs.testing.Folders;
import dev.mecs.testing.Obfuscator;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game that is shrunk together with the engine plays, saves and goes online as its plain build does. */
class ShrinkingIT {
    private static final Path SOURCES = Path.of("src/test/resources/dev/mecs/tools/shrunk");
    private static final String NETTY = Project.entries("netty-");

    @TempDir
    static Path folder;

    private static URLClassLoader plain;
    private static Path plainFiles;
    private static String expected;
    private static Server plainServer;

    /** One run of Maven gives both the plain classes and the minimised jar. */
    @BeforeAll
    static void build() throws Exception {
        Tools.run(folder, Tools.JDK.resolve("bin/java"), "-jar", Tools.MECS_JAR, "new", "my-game")
                .succeeded();
        Path project = folder.resolve("my-game");
        Folders.delete(project.resolve("src"));
        for (String file : List.of("java/game/Beach.java", "java/game/Main.java", "prefabs/game/Things.json")) {
            String source = Path.of(file).getFileName() + (file.endsWith(".java") ? ".txt" : "");
            Tools.write(project.resolve("src/main/" + file), Files.readString(SOURCES.resolve(source)));
        }
        Path pom = project.resolve("pom.xml");
        Files.writeString(
                pom,
                Files.readString(pom)
                        .replaceAll("(?s)<dependency>\\s*<groupId>com.badlogicgames.*?</dependency>", "")
                        .replace("<filters>", "<minimizeJar>true</minimizeJar><filters>"));
        Repository repository = new Repository("shrinking");
        repository.install();
        assertThat(Tools.run(project, repository.maven(), "package").succeeded())
                .contains("Minimized");

        Obfuscator.writeJdk(
                folder.resolve("jdk.jar"),
                "java.base java.logging java.management java.net.http jdk.jfr jdk.unsupported".split(" "));
        plain = Build.load(project.resolve("target/classes"));
        plainFiles = Files.createDirectory(folder.resolve("plain"));
        expected = callPlain("write", plainFiles) + callPlain("open", plainFiles);
        assertThat(expected).matches("(?s)played to (\\S+)\nrestored to \\1\nreplayed with Optional.empty\n.*KING.*");
        Object game = plain.loadClass("game.Main").getMethod("builder").invoke(null);
        plainServer = Server.builder((Simulation.Builder) game)
                .port(0)
                .lockstep(plainFiles)
                .start();
    }

    @AfterAll
    static void close() throws IOException {
        if (plainServer != null) plainServer.close();
        if (plain != null) plain.close();
    }

    private static String callPlain(String method, Path files) throws ReflectiveOperationException {
        return (String)
                plain.loadClass("game.Main").getMethod(method, Path.class).invoke(null, files);
    }

    @Test
    void underShadesMinimizeJar() throws Exception {
        Path jar = folder.resolve("my-game/target/my-game.jar");

        assertThat(entries(jar)).doesNotContain("dev/mecs/runtime/net/Agones.class");
        assertPlaysLikeThePlainBuild(Tools.JDK, jar.toString());
    }

    @Test
    void underProGuardWithNoRules() throws Exception {
        Obfuscator.run(folder, """
                -injars my-game/target/classes
                -injars '%s'(!META-INF/**,!module-info.class)
                -outjars bare.jar
                -libraryjars jdk.jar -libraryjars '%s'(!META-INF/**)
                -dontwarn -dontnote
                -keep class game.Main { public static void main(java.lang.String[]); }
                """.formatted(
                        Project.RUNTIME.replace(File.pathSeparator, "'(!META-INF/**,!module-info.class) -injars '"),
                        NETTY.replace(File.pathSeparator, "'(!META-INF/**) -libraryjars '")));
        Path jar = folder.resolve("bare.jar");

        assertThat(entries(jar).stream().filter(name -> name.matches(".*(Engine|Command|Beach|Memory).*")))
                .isEmpty();
        assertPlaysLikeThePlainBuild(Tools.JDK, jar + File.pathSeparator + NETTY);
        assertPlaysLikeThePlainBuild(Tools.jdk25(), jar + File.pathSeparator + NETTY);
    }

    @Test
    void underProGuardWithNettyAndTheRulesOfTheDocs() throws Exception {
        Path project = folder.resolve("my-game");
        String rules = Tools.blocks("shipping.md", "proguard")
                .get(0)
                .replace("<java.home>/jmods", "../jdk.jar")
                .replace("jar:file:", "jar:" + project.toUri());
        Obfuscator.run(project, "-dontnote\n" + rules);

        assertPlaysLikeThePlainBuild(
                Tools.JDK, project.resolve("target/my-game-small.jar").toString());
    }

    private static void assertPlaysLikeThePlainBuild(Path jdk, String classPath) throws Exception {
        Path files = Files.createTempDirectory(folder, "shrunk");
        String log = Tools.run(
                        folder,
                        jdk.resolve("bin/java"),
                        List.of("-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED", "-cp", classPath),
                        List.of("game.Main", files, plainFiles),
                        List.of("127.0.0.1:" + plainServer.address().getPort(), plainServer.fingerprint()))
                .succeeded();

        assertThat(log).contains(expected);
        assertThat(log).contains("predicted\n");
        assertThat(log).contains("A listener failed.");
        assertThat(log).endsWith("kept in step\n");
        assertThat(expected).endsWith(callPlain("open", files));
        assertThat(Files.mismatch(files.resolve("beach.save"), plainFiles.resolve("beach.save")))
                .isEqualTo(-1);
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
