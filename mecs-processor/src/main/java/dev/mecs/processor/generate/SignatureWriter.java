package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.FilterKind;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Signature;
import java.util.List;
import java.util.stream.Stream;

/** Writes what methods and queries share: the description of a signature, and the types of its arguments. */
final class SignatureWriter {
    private SignatureWriter() {}

    static CodeBlock parameters(Signature signature) {
        return Poet.listOf(signature.arguments().map(SignatureWriter::describe));
    }

    static CodeBlock filter(Signature signature) {
        if (!signature.hasFilter()) {
            return CodeBlock.of("$T.NONE", Poet.spi("Filter"));
        }
        CodeBlock lists = Stream.of(FilterKind.values()).map(kind -> factories(signature.filter(kind))).collect(CodeBlock.joining(",$W"));
        return CodeBlock.of("new $T($L)", Poet.spi("Filter"), lists);
    }

    private static CodeBlock factories(List<RecordModel> components) {
        return Poet.listOf(components.stream().map(Poet::instance));
    }

    private static CodeBlock describe(Argument argument) {
        if (argument instanceof Argument.Access access) {
            return CodeBlock.of(
                    "$T.$L($L)$L$L$L$L",
                    kind("Access"),
                    access.writes() ? "write" : "read",
                    Poet.instance(access.component()),
                    access.maybe() ? ".asMaybe()" : "",
                    access.previous() ? ".asPrevious()" : "",
                    access.fromParent() ? ".asFromParent()" : "",
                    access.snap() == null ? "" : CodeBlock.of(".asInterpolated($L)", distance(access.snap())));
        }
        if (argument instanceof Argument.Payload payload) {
            return CodeBlock.of("new $T($L)", kind("Payload"), Poet.instance(payload.record()));
        }
        if (argument instanceof Argument.Lookup lookup) {
            return CodeBlock.of("new $T($L)", kind("Lookup"), Poet.instance(lookup.query()));
        }
        if (argument instanceof Argument.Shared shared) {
            return CodeBlock.of("new $T($T.class)", kind("Shared"), Poet.name(shared.type()));
        }
        if (argument instanceof Argument.Built built) {
            return CodeBlock.of("new $1T($2T.class, $2T::new)", kind("Built"), Poet.name(built.type()));
        }
        if (argument instanceof Argument.Buffer buffer) {
            return CodeBlock.of("new $T($T::new)", kind("Buffer"), Poet.name(buffer.type()));
        }
        return argument instanceof Argument.Service service && service.isOfView()
                ? CodeBlock.of("new $T($T.class)", kind("Shared"), Poet.name(service.type()))
                : CodeBlock.of("$T.$L", kind("Service"), argument);
    }

    // In hexadecimal, because JDKs differ in the decimal digits that they print.
    private static CodeBlock distance(float snap) {
        return Float.isInfinite(snap)
                ? CodeBlock.of("$T.POSITIVE_INFINITY", Float.class)
                : CodeBlock.of("$Lf", Float.toHexString(snap));
    }

    private static ClassName kind(String name) {
        return Poet.spi("Parameter", name);
    }

    /** The interface through which the runtime hands a record over. One that is wanted by value comes as its reader. */
    static ClassName accessor(RecordModel record, Argument.Form form) {
        return Poet.name(
                form == Argument.Form.WRITER
                        ? record.type().writer()
                        : record.type().reader());
    }

    /** What to hand to game code, given its accessor. */
    static CodeBlock handOver(CodeBlock accessor, Argument.Form form) {
        return form == Argument.Form.VALUE ? CodeBlock.of("$L.toRecord()", accessor) : accessor;
    }

    /** The same with a new direct accessor, from the arguments that {@code CellSource} describes. */
    static CodeBlock handOver(RecordModel record, Argument.Form form, CodeBlock sourceAndRow) {
        return handOver(CodeBlock.of("$T.accessor($L)", Poet.name(record.factory()), sourceAndRow), form);
    }

    /** The same for a component, whose location is in the variable {@code at}, and is negative if it is absent. */
    static CodeBlock handOver(Argument.Access access, CodeBlock source, String at) {
        CodeBlock value =
                handOver(access.component(), access.form(), CodeBlock.of("$L, stamp, entity, $L", source, at));
        return access.maybe() || access.fromParent() ? CodeBlock.of("$L < 0 ? null : $L", at, value) : value;
    }
}
