package dev.mecs.processor.javac;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** The parts of {@link Hazard#UNICODE} that depend on the text: ASCII is the same in every version of Unicode. */
final class UnicodeTables {
    /** Word and grapheme boundaries, classes other than POSIX's, named characters, and the flags for Unicode. */
    private static final Pattern IN_PATTERN = Pattern.compile("(?<!\\\\)(\\\\\\\\)*+(\\\\[bBXN]|\\(\\?[a-z]*[uU]"
            + "|\\\\[pP](?!\\{(Lower|Upper|ASCII|Alpha|Digit|Alnum|Punct|Graph|Print|Blank|Cntrl|XDigit|Space)}))");

    private static final Pattern TAKES_PATTERN = Pattern.compile(
            "java/(lang/String\\.(matches|split\\w*|replace(All|First))|util/regex/Pattern\\.(compile|matches))\\(");
    private static final int UNICODE_FLAGS = Pattern.UNICODE_CASE | Pattern.UNICODE_CHARACTER_CLASS | Pattern.CANON_EQ;
    private static final Pattern NUMBER_AS_TEXT = Pattern.compile(
            "java/lang/((Integer|Long|Short|Byte|Boolean)\\.(to\\w*String|valueOf)\\(|String\\.valueOf\\([IJZ]\\))");

    private UnicodeTables() {}

    /** Whether a constant, as a regular expression, would consult Unicode's tables. */
    static boolean isInPattern(Value.Literal literal) {
        return literal.constant() instanceof String text
                && IN_PATTERN.matcher(text).find();
    }

    static Optional<Offence> checkPattern(Call call) {
        if (!call.matches(TAKES_PATTERN)) return Optional.empty();
        boolean flagged = call.name().equals("compile")
                && Value.withParts(List.of(call.use().operand(1))).stream()
                        .anyMatch(part -> part instanceof Value.Literal literal
                                && literal.constant() instanceof Integer flags
                                && (flags & UNICODE_FLAGS) != 0);
        return flagged || call.arguments().get(0).stream().anyMatch(text -> text.site instanceof Value.Literal)
                ? Optional.of(Hazard.UNICODE.at(
                        call.step(),
                        "a pattern that depends on Unicode (" + call.target().label() + ")"))
                : Optional.empty();
    }

    /** Whether a string's case is changed or ignored where it, or what it is compared with, is known to be ASCII. */
    static boolean isOnAscii(Program program, Use use) {
        return use.target().owner().equals(Member.STRING)
                && (isAscii(program, use.operand(0))
                        || (use.name().equals("equalsIgnoreCase") && isAscii(program, use.operand(1))));
    }

    /** Kotlin's functions on strings take a flag for ignoring case, and consult no table when it is false. */
    static boolean heedsCase(Use call) {
        if (!call.isCall() || !call.target().owner().startsWith("kotlin/text/")) return false;
        int flag =
                Arrays.asList(Type.getArgumentTypes(call.target().descriptor())).indexOf(Type.BOOLEAN_TYPE);
        return flag >= 0
                && call.operand(flag) instanceof Value.Literal literal
                && literal.constant().equals(0);
    }

    private static boolean isAscii(Program program, Value text) {
        if (text instanceof Value.Literal literal) {
            return literal.constant().toString().chars().allMatch(character -> character < 0x80);
        }
        if (!(text instanceof Value.Result result)) {
            return text instanceof Value.Made
                    && !text.parts().isEmpty()
                    && text.type().equals(Member.STRING)
                    && text.parts().stream().allMatch(part -> isAscii(program, part));
        }
        Use use = result.use();
        Member target = use.target();
        if (target.is(Member.STRING, "format")) {
            // A primitive is a number here. A char would need %c, or be taken for one.
            int last = use.operands().size() - 1;
            return isAscii(program, use.operand(last - 1))
                    && use.operand(last).parts().stream().allMatch(part -> isAscii(program, part) || isNumber(part));
        }
        return NUMBER_AS_TEXT.matcher(target.fullName()).lookingAt()
                || (program.is(target.owner(), "java/lang/Enum")
                        && target.name().matches("name|toString")
                        && program.resolve(target).isEmpty())
                || (target.owner().equals(Member.STRING)
                        && target.name().matches("substring|trim|strip|to(Upper|Lower)Case")
                        && isAscii(program, use.operand(0)));
    }

    private static boolean isNumber(Value value) {
        return value.type().isEmpty()
                && !(value instanceof Value.Result result
                        && result.use().target().descriptor().matches(".*\\)(C|L.*)"));
    }
}
