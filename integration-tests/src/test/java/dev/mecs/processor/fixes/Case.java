package dev.mecs.processor.fixes;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.diagnostics.Code;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * A program with one mistake, and the fixes that its message suggests. Each code has a resource of such cases:
 *
 * <pre>
 * == the title
 * the program, as {@link Program} describes it
 * ? words of the message that suggest a fix
 * old text => new text
 * - text to remove
 * + a member to add to the game
 * ? words that suggest another fix, with its own edits
 * ! words that the message must not have, since that fix would be refused here
 * </pre>
 */
record Case(Code code, String title, String mistake, List<Fix> fixes, List<String> unsaid) {
    record Fix(String advice, String program) {}

    static List<Case> allOf(Code code) throws IOException {
        try (InputStream in = Case.class.getResourceAsStream(code + ".txt")) {
            String text = in == null ? "" : new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return Arrays.stream(text.replace("\r\n", "\n").split("(?m)^== "))
                    .skip(1)
                    .map(row -> parse(code, row))
                    .toList();
        }
    }

    private static Case parse(Code code, String row) {
        List<String> parts = List.of(row.split("(?m)^(?=[?!] )"));
        String[] head = parts.get(0).split("\n", 2);
        String mistake = head[1].startsWith("@EcsGame") ? head[1] : "@EcsGame\n" + head[1];
        return new Case(
                code,
                head[0],
                mistake,
                marked(parts, "? ").stream().map(fix -> fix(mistake, fix)).toList(),
                marked(parts, "! "));
    }

    private static List<String> marked(List<String> parts, String mark) {
        return parts.stream()
                .filter(part -> part.startsWith(mark))
                .map(part -> part.substring(mark.length()).strip())
                .toList();
    }

    private static Fix fix(String mistake, String text) {
        List<String> lines = text.lines().toList();
        String program = mistake;
        for (String edit : lines.subList(1, lines.size())) {
            if (edit.startsWith("+ ")) {
                int members = program.indexOf('\n') + 1;
                program = program.substring(0, members) + edit.substring(2) + "\n" + program.substring(members);
            } else {
                String[] change = edit.startsWith("- ") ? new String[] {edit.substring(2), ""} : edit.split(" => ", 2);
                assertWithMessage("the program to edit").that(program).contains(change[0]);
                program = program.replace(change[0], change[1].replace("\\n", "\n"));
            }
        }
        return new Fix(lines.get(0), program);
    }
}
