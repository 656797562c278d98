package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.Call;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/**
 * Refines {@link ForbiddenApi#UNICODE} where the text matters: it finds regular expressions that depend on Unicode, and
 * allows operations on ASCII, which is the same in every version.
 */
public final class UnicodeCheck {
    /** Word and grapheme boundaries, classes other than POSIX's, named characters, and the flags for Unicode. */
    private static final Pattern IN_PATTERN = Pattern.compile("(?<!\\\\)(\\\\\\\\)*+(\\\\[bBXN]|\\(\\?[a-z]*[uU]"
            + "|\\\\[pP](?!\\{(Lower|Upper|ASCII|Alpha|Digit|Alnum|Punct|Graph|Print|Blank|Cntrl|XDigit|Space)}))");

    private static final Pattern TAKES_PATTERN = Pattern.compile(
            "java/(lang/String\\.(matches|split\\w*|replace(All|First))|util/regex/Pattern\\.(compile|matches))\\(");
    private static final int UNICODE_FLAGS = Pattern.UNICODE_CASE | Pattern.UNICODE_CHARACTER_CLASS | Pattern.CANON_EQ;
    private static final Pattern NUMBER_AS_TEXT = Pattern.compile(
            "java/lang/((Integer|Long|Short|Byte|Boolean)\\.(to\\w*String|valueOf)\\(|String\\.valueOf\\([IJZ]\\))");

    private UnicodeCheck() {}

    /** Whether a constant, as a regular expression, would consult Unicode's tables. */
    public static boolean isInPattern(Value.Literal literal) {
        return literal.constant() instanceof String text
                && IN_PATTERN.matcher(text).find();
    }

    static Optional<Violation> checkPattern(Call call) {
        if (!call.matches(TAKES_PATTERN)) return Optional.empty();
        boolean flagged = call.name().equals("compile")
                && Value.withParts(List.of(call.operation().operand(1))).stream()
                        .anyMatch(part -> part instanceof Value.Literal literal
                                && literal.constant() instanceof Integer flags
                                && (flags & UNICODE_FLAGS) != 0);
        return flagged || call.arguments().get(0).stream().anyMatch(text -> text.site instanceof Value.Literal)
                ? Optional.of(ForbiddenApi.UNICODE.at(
                        call.path(),
                        "a pattern that depends on Unicode (" + call.target().label() + ")"))
                : Optional.empty();
    }

    /** Whether a string's case is changed or ignored where it, or what it is compared with, is known to be ASCII. */
    static boolean isOnAscii(Program program, Operation operation) {
        return operation.target().owner().equals(Member.STRING)
                && (isAscii(program, operation.operand(0))
                        || (operation.name().equals("equalsIgnoreCase") && isAscii(program, operation.operand(1))));
    }

    /** Kotlin's functions on strings take a flag for ignoring case, and consult no table when it is false. */
    static boolean isCaseSensitive(Operation call) {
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
            return text instanceof Value.Computed
                    && !text.parts().isEmpty()
                    && text.type().equals(Member.STRING)
                    && text.parts().stream().allMatch(part -> isAscii(program, part));
        }
        Operation operation = result.operation();
        Member target = operation.target();
        if (target.is(Member.STRING, "format")) {
            // A primitive is a number here. A char would need %c, or be taken for one.
            int last = operation.operands().size() - 1;
            return isAscii(program, operation.operand(last - 1))
                    && operation.operand(last).parts().stream()
                            .allMatch(part -> isAscii(program, part) || isNumber(part));
        }
        return NUMBER_AS_TEXT.matcher(target.fullName()).lookingAt()
                || (program.isEnum(target.owner())
                        && target.name().matches("name|toString")
                        && program.resolve(target).isEmpty())
                || (target.owner().equals(Member.STRING)
                        && target.name().matches("substring|trim|strip|to(Upper|Lower)Case")
                        && isAscii(program, operation.operand(0)));
    }

    private static boolean isNumber(Value value) {
        return value.type().isEmpty()
                && !(value instanceof Value.Result result
                        && result.operation().target().descriptor().matches(".*\\)(C|L.*)"));
    }
}
