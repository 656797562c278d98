package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.FilterKind;
import dev.mecs.processor.model.Ordering;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.model.Signature;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the code that game methods and queries share: the description of a signature, and expressions for its
 * arguments.
 */
final class SignatureWriter {
    private SignatureWriter() {}

    static CodeBlock parameters(Signature signature) {
        return Specs.listOf(Stream.concat(
                signature.arguments().map(SignatureWriter::describe),
                Stream.ofNullable(signature.order()).map(order -> describe(order, signature))));
    }

    private static CodeBlock describe(Ordering order, Signature signature) {
        Ordering.Key key = order.key();
        // An enum may be out of this package's sight, and all sort alike.
        TypeName type = key == null
                ? TypeName.INT
                : key.field() instanceof Shape.Constant ? ClassName.get(Enum.class) : Specs.typeOf(key.field());
        return CodeBlock.of(
                "new $T($L, $S, $T.class, /* descending= */ $L)",
                kind("Order"),
                key == null ? -1 : signature.arguments().toList().indexOf(key.read()),
                key == null ? "" : key.field().column().path(),
                type,
                order.descending());
    }

    static CodeBlock filter(Signature signature) {
        if (!signature.hasFilter()) {
            return CodeBlock.of("$T.NONE", Specs.spi("Filter"));
        }
        CodeBlock lists = Stream.of(FilterKind.values())
                .map(kind -> factories(signature.filter(kind)))
                .collect(CodeBlock.joining(",$W"));
        return CodeBlock.of("new $T($L)", Specs.spi("Filter"), lists);
    }

    private static CodeBlock factories(List<RecordModel> components) {
        return Specs.listOf(components.stream().map(Specs::instance));
    }

    private static CodeBlock describe(Argument argument) {
        if (argument instanceof Argument.Access access) {
            return describe(access);
        }
        if (argument instanceof Argument.Payload payload) {
            return CodeBlock.of("new $T($L)", kind("Payload"), Specs.instance(payload.record()));
        }
        if (argument instanceof Argument.Lookup lookup) {
            return CodeBlock.of("new $T($L)", kind("Lookup"), Specs.instance(lookup.query()));
        }
        if (argument instanceof Argument.Shared shared) {
            return CodeBlock.of("new $T($T.class)", kind("Shared"), Specs.name(shared.type()));
        }
        if (argument instanceof Argument.Built built) {
            return CodeBlock.of("new $1T($2T.class, $2T::new)", kind("Built"), Specs.name(built.type()));
        }
        if (argument instanceof Argument.Buffer buffer) {
            return CodeBlock.of("new $T($T::new)", kind("Buffer"), Specs.name(buffer.type()));
        }
        return argument instanceof Argument.Service service && service.isResource()
                ? CodeBlock.of("new $T($T.class)", kind("Shared"), Specs.name(service.type()))
                : CodeBlock.of("$T.$L", kind("Service"), argument);
    }

    private static CodeBlock describe(Argument.Access access) {
        return CodeBlock.of(
                "$T.$L($L)$L$L$L$L$L$L",
                kind("Access"),
                access.writes() ? "write" : "read",
                Specs.instance(access.component()),
                access.maybe() ? ".asMaybe()" : "",
                access.previous() ? ".asPrevious()" : "",
                access.fromParent() ? ".asFromParent()" : "",
                access.confirmed() ? ".asConfirmed()" : "",
                access.snap() == null ? "" : CodeBlock.of(".asInterpolated($L)", Specs.literal(access.snap())),
                access.seenSnap() == null ? "" : CodeBlock.of(".asSeen($L)", Specs.literal(access.seenSnap())));
    }

    private static ClassName kind(String name) {
        return Specs.spi("Parameter", name);
    }

    /** The accessor interface for a record. A record that is taken by value is copied from its reader. */
    static ClassName accessor(RecordModel record, Argument.Form form) {
        return Specs.name(
                form == Argument.Form.WRITER
                        ? record.type().writer()
                        : record.type().reader());
    }

    /** The expression to pass to game code, given one for the accessor. */
    static CodeBlock argumentFor(CodeBlock accessor, Argument.Form form) {
        return form == Argument.Form.VALUE ? CodeBlock.of("$L.toRecord()", accessor) : accessor;
    }
}
