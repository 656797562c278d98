package dev.mecs.testing;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import proguard.Configuration;
import proguard.ConfigurationParser;
import proguard.ProGuard;

/** The real ProGuard, which shrinks, optimises and renames unless its rules say otherwise. */
public final class Obfuscator {
    private static final int JAVA_17 = 61;

    private Obfuscator() {}

    /** Paths in the rules are relative to the folder. */
    public static void run(Path folder, String rules) throws Exception {
        Configuration configuration = new Configuration();
        try (ConfigurationParser parser = new ConfigurationParser(rules, "rules", folder.toFile(), new Properties())) {
            parser.parse(configuration);
        }
        new ProGuard(configuration).execute();
    }

    /**
     * Writes parts of the JDK into a jar, marked as Java 17's, since ProGuard refuses versions newer than itself.
     *
     * @param parts modules or folders in them, such as {@code java.base/java/util}
     */
    public static void writeJdk(Path jar, String... parts) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (String part : parts) {
                try (Stream<Path> files = Files.walk(Path.of(URI.create("jrt:/" + part)))) {
                    for (Path file : files.distinct().toList()) {
                        if (!file.toString().endsWith(".class") || file.endsWith("module-info.class")) continue;
                        // The path begins with /modules and the module's name.
                        out.putNextEntry(new ZipEntry(
                                file.subpath(2, file.getNameCount()).toString()));
                        out.write(ByteBuffer.wrap(Files.readAllBytes(file))
                                .putInt(4, JAVA_17)
                                .array());
                    }
                }
            }
        }
    }
}
