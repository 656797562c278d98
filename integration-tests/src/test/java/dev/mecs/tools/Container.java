package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Follows a Dockerfile without Docker. A folder stands for the image's root, and this JDK for its base. The
 * instructions that only give the volume to a user need root, and are not followed.
 */
final class Container {
    private final Map<String, String> instructions;
    private final Path root;

    Container(Path project, Path root) throws IOException {
        this.root = root;
        instructions = Files.readAllLines(project.resolve("Dockerfile")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
        String[] copy = instructions.get("COPY").split(" ");
        Files.createDirectories(inImage(copy[1]).getParent());
        Files.copy(project.resolve(copy[0]), inImage(copy[1]));
        Files.createDirectories(inImage(instructions.get("WORKDIR")));
    }

    Path volume() {
        return inImage(instructions.get("VOLUME"));
    }

    /** As with {@code docker run}, the arguments take the place of CMD's. */
    Tools.Started run(List<String> arguments) throws IOException {
        assertThat(words("CMD")).hasSize(arguments.size());
        List<String> entryPoint = words("ENTRYPOINT");
        return Tools.start(
                Tools.JDK,
                inImage(instructions.get("WORKDIR")),
                Map.of(),
                Tools.JDK.resolve("bin").resolve(entryPoint.get(0)),
                entryPoint.stream()
                        .skip(1)
                        .map(word -> word.startsWith("/") ? inImage(word) : word)
                        .toList(),
                arguments);
    }

    private List<String> words(String instruction) {
        return Pattern.compile("\"([^\"]*)\"")
                .matcher(instructions.get(instruction))
                .results()
                .map(word -> word.group(1))
                .toList();
    }

    private Path inImage(String path) {
        return root.resolve(path.substring(1));
    }
}
