package dev.mecs.processor.analysis.ir;

import dev.mecs.diagnostics.Code;
import dev.mecs.processor.validate.SuppressedCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/**
 * The lines and fields of a top-level class where checks inside bodies are suppressed. Class files lose
 * {@code @SuppressWarnings}, so this is saved beside them. Otherwise an incremental build, or a user of the jar, would
 * get errors that a clean build does not.
 *
 * <p>Each line of the text is {@code MECS008 lines 10 20} or {@code MECS008 field name}. Others are ignored.
 */
public final class Suppressions {
    public static final String EXTENSION = ".mecs";

    private static final Set<String> RULES = Set.of(Code.MECS007.name(), Code.MECS008.name(), Code.MECS014.name());
    private static final Pattern LINES = Pattern.compile("(\\w+) lines (\\d{1,9}) (\\d{1,9})");
    private static final Pattern FIELD = Pattern.compile("(\\w+) field (\\S+)");

    private record Lines(String rule, long first, long last) {}

    private record Field(String rule, String name) {}

    private final List<Lines> lines = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();

    public static Suppressions parse(String text) {
        Suppressions parsed = new Suppressions();
        for (String line : text.lines().toList()) {
            Matcher range = LINES.matcher(line);
            Matcher field = FIELD.matcher(line);
            if (range.matches()) {
                parsed.addLines(Long.parseLong(range.group(2)), Long.parseLong(range.group(3)), Set.of(range.group(1)));
            } else if (field.matches()) {
                parsed.addField(field.group(2), Set.of(field.group(1)));
            }
        }
        return parsed;
    }

    /** The error codes of body checks that a declaration in source suppresses. */
    public static Set<String> on(Element declaration) {
        return SuppressedCodes.on(declaration).filter(RULES::contains).collect(Collectors.toCollection(TreeSet::new));
    }

    public void addLines(long first, long last, Set<String> rules) {
        rules.forEach(rule -> lines.add(new Lines(rule, first, last)));
    }

    public void addField(String name, Set<String> rules) {
        rules.forEach(rule -> fields.add(new Field(rule, name)));
    }

    /** Without line numbers, which {@code -g:none} drops, whatever is suppressed anywhere is suppressed everywhere. */
    public Set<String> atLine(int line) {
        return lines.isEmpty()
                ? Set.of()
                : lines.stream()
                        .filter(range -> line == 0 || (range.first() <= line && line <= range.last()))
                        .map(Lines::rule)
                        .collect(Collectors.toSet());
    }

    public Set<String> onField(String name) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .map(Field::rule)
                .collect(Collectors.toSet());
    }

    public String text() {
        return Stream.concat(
                        lines.stream()
                                .map(range -> range.rule() + " lines " + range.first() + " " + range.last() + "\n"),
                        fields.stream().map(field -> field.rule() + " field " + field.name() + "\n"))
                .collect(Collectors.joining());
    }
}
