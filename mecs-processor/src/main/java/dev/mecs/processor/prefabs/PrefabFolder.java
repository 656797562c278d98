package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.text.FileErrors;
import dev.mecs.diagnostics.text.JsonFile;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.diagnostics.text.TextPosition;
import dev.mecs.processor.assets.Identifiers;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.PrefabFile;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the prefab files in a folder, and names each one's enum after its path. */
public final class PrefabFolder {
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.jsonc?$");
    private static final int MAX_BYTES = 8 << 20;

    private final Path folder;
    private final Predicate<String> isSource;
    private final Consumer<Diagnostic> reporter;

    // By the name in lower case, since some file systems would give names that differ only in case one file.
    private final Map<String, String> takenBy = new HashMap<>();

    /** The path is the file's within the folder, with slashes. */
    private record FileOrigin(Path file, String path) implements PrefabOrigin {
        @Override
        public String nameOf(String prefab) {
            return path;
        }

        @Override
        public Location locate(String prefab, TextPosition position) {
            return Location.ofText(file.toUri(), position.line(), position.column());
        }

        @Override
        public String noun() {
            return "file";
        }

        @Override
        public String example() {
            return "A prefab file looks like { \"GOBLIN\": { \"Health\": { \"points\": 5 } } }.";
        }

        @Override
        public String moveTo(String packageName) {
            return "Move the file to the "
                    + (packageName.isEmpty() ? "top folder" : "folder " + packageName.replace('.', '/'));
        }
    }

    private PrefabFolder(Path folder, Predicate<String> isSource, Consumer<Diagnostic> reporter) {
        this.folder = folder;
        this.isSource = isSource;
        this.reporter = reporter;
    }

    /** Reads every file, in the order of their paths. One that can give no enum is reported, and left out. */
    public static List<PrefabSource> read(String option, Predicate<String> isSource, Consumer<Diagnostic> reporter) {
        String problem;
        try {
            Path folder = Path.of(option.strip()).toAbsolutePath();
            if (!option.isBlank() && Files.isDirectory(folder)) {
                return new PrefabFolder(folder, isSource, reporter).read();
            }
            problem =
                    option.isBlank() ? "-Amecs.prefabs names no folder" : "There is no folder of prefabs at " + folder;
        } catch (IOException e) {
            problem = "The folder of prefabs cannot be read: " + FileErrors.describe(e);
        } catch (InvalidPathException e) {
            problem = "-Amecs.prefabs is no path: " + e.getMessage();
        }
        reporter.accept(new Diagnostic(
                Code.MECS018,
                List.of(),
                Terminal.sanitize(problem) + ".",
                "Give -Amecs.prefabs the absolute path of the folder whose subfolders are the packages, or leave the"
                        + " option out."));
        return List.of();
    }

    private List<PrefabSource> read() throws IOException {
        List<PrefabSource> sources = new ArrayList<>();
        for (Path file : list()) {
            PrefabSource source = new PrefabSource(new FileOrigin(file, pathOf(file)), reporter);
            if (source.attempt(() -> source.read(enumOf(pathOf(file)), () -> read(file, source)))) sources.add(source);
        }
        return sources;
    }

    private static void read(Path file, PrefabSource source) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new PrefabException(
                        TextPosition.UNKNOWN, "The file is over " + (MAX_BYTES >> 20) + " MiB.", "Split it.");
            }
            new JsonFile(file).readEach(source::add);
        } catch (IOException e) {
            throw new PrefabException(
                    TextPosition.UNKNOWN,
                    "The file cannot be read: " + FileErrors.reason(e) + ".",
                    "Check that it exists, and its permissions.");
        }
    }

    /** Hidden files are those of editors and of macOS, such as {@code ._Foes.json}. */
    private List<Path> list() throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                return !inner.equals(folder) && isHidden(inner)
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!isHidden(file)
                        && !attributes.isOther()
                        && EXTENSION.matcher(file.toString()).find()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(Comparator.comparing(this::pathOf));
        return files;
    }

    private static boolean isHidden(Path file) {
        return String.valueOf(file.getFileName()).startsWith(".");
    }

    /** macOS gives a name's accents as characters of their own, where source has them composed. */
    private String pathOf(Path file) {
        List<String> names = new ArrayList<>();
        folder.relativize(file).forEach(name -> names.add(name.toString()));
        return Normalizer.normalize(String.join("/", names), Normalizer.Form.NFC);
    }

    private ClassRef enumOf(String path) {
        String name = EXTENSION.matcher(path).replaceFirst("");
        ClassRef type;
        try {
            for (String part : name.split("/", -1)) Identifiers.plain(part);
            type = Identifiers.type(name.replace('/', '.'), "");
        } catch (AssetException e) {
            throw new PrefabException(
                    TextPosition.UNKNOWN,
                    e.summary(),
                    "The file's name is its enum's, and its folders are the package. " + e.fix());
        }
        claim(type, path);
        claim(PrefabFile.definitionsOf(type), path);
        return type;
    }

    private void claim(ClassRef type, String path) {
        String name = type.canonicalName();
        String other = isSource.test(name) ? "Java source" : takenBy.putIfAbsent(name.toLowerCase(Locale.ROOT), path);
        if (other != null) {
            throw new PrefabException(
                    TextPosition.UNKNOWN,
                    "The file would generate " + name + ", a name that " + other + " has taken.",
                    "Rename one of the two.");
        }
    }
}
