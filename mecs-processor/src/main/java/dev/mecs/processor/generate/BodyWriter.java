package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.Role;
import dev.mecs.processor.model.Signature;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes the code that calls one game method: in a loop over a block of entities or a batch of messages, or else once.
 * Each loop is a method of its own, so the JIT can inline the game's method and its accessors into it.
 */
final class BodyWriter {
    private static final ClassName DIRECT = Specs.spi("DirectAccessor");

    private final MethodModel method;
    private final boolean loops;
    // The row of the call. An observer has only one.
    private final String row;
    private final NameAllocator names = new NameAllocator();
    private final CodeBlock.Builder before = CodeBlock.builder();
    private final CodeBlock.Builder eachRow = CodeBlock.builder();
    private final Set<String> declared = new HashSet<>();

    BodyWriter(MethodModel method) {
        this.method = method;
        loops = method.perEntity() || method.role() instanceof Role.Interprets;
        row = loops ? "row" : "0";
        List.of("call", "row", "rows", "entities", "locations", "events", "listed", "next")
                .forEach(names::newName);
    }

    CodeBlock write() {
        List<CodeBlock> arguments = new ArrayList<>();
        for (Signature.Parameter parameter : method.signature().parameters()) {
            String name = nameOf(parameter.argument()) + arguments.size();
            arguments.add(argument(parameter.argument(), names.newName(name), arguments.size()));
        }
        eachRow.addStatement("$T.$L($L)", Specs.name(method.owner()), method.name(), CodeBlock.join(arguments, ",$W"));
        if (!loops) {
            return before.add(eachRow.build()).build();
        }
        before.addStatement("int rows = call.endRow()").addStatement("int row = call.firstRow()");
        if (method.filtersRows()) {
            before.addStatement("int[] listed = call.listed()")
                    .beginControlFlow("try")
                    .beginControlFlow("for (int next = row; next < rows; next++)")
                    .addStatement("row = listed[next]");
        } else {
            before.beginControlFlow("try").beginControlFlow("for (; row < rows; row++)");
        }
        if (method.signature().takes(Argument.Service.RNG)
                || method.signature().takes(Argument.Service.PREDICTABLE_RNG)
                || method.signature().takes(Argument.Service.COMMANDS)) {
            before.addStatement("call.begin(row)");
        }
        return before.add(eachRow.build())
                .endControlFlow()
                .nextControlFlow("finally")
                .addStatement("call.stoppedAt(row)")
                .endControlFlow()
                .build();
    }

    /**
     * Names a variable after its type, since class files lose parameter names. The caller appends the position, so it
     * is never a keyword.
     */
    private static String nameOf(Argument argument) {
        String type = "scratch";
        if (argument instanceof Argument.Access access) {
            type = access.component().name();
        } else if (argument instanceof Argument.Payload payload) {
            type = payload.record().name();
        } else if (argument instanceof Argument.Lookup lookup) {
            type = lookup.query().type().simpleName();
        } else if (argument instanceof Argument.Shared shared) {
            type = shared.type().simpleName();
        } else if (argument instanceof Argument.Built built) {
            type = built.type().simpleName();
        } else if (argument instanceof Argument.Service service) {
            type = service.type().simpleName();
        }
        return Character.toLowerCase(type.charAt(0)) + type.substring(1);
    }

    private CodeBlock argument(Argument argument, String name, int position) {
        if (argument instanceof Argument.Access access) {
            return method.perEntity() && !access.fromParent()
                    ? staged(access, name, position)
                    : inPlace(access, name, position);
        }
        if (argument instanceof Argument.Payload payload) {
            eachRow.addStatement("$T.moveToRecord($L, $L.record($L))", DIRECT, name, events(), row);
            return SignatureWriter.argumentFor(
                    fetch(DirectAccess.classOf(payload.record()), name, position), payload.form());
        }
        if (argument instanceof Argument.Lookup lookup) {
            before.addStatement(
                    "$T $L = call.argument($L)",
                    ParameterizedTypeName.get(
                            Specs.api("EntityQuery"), Specs.name(lookup.query().type())),
                    name,
                    position);
            return CodeBlock.of("$L", name);
        }
        if (argument instanceof Argument.Shared shared) return fetch(Specs.name(shared.type()), name, position);
        if (argument instanceof Argument.Built built) return fetch(Specs.name(built.type()), name, position);
        if (argument instanceof Argument.Service service) return service(service, name, position);
        return CodeBlock.of("call.argument($L)", position);
    }

    private CodeBlock fetch(ClassName type, String name, int position) {
        before.addStatement("$T $L = call.argument($L)", type, name, position);
        return CodeBlock.of("$L", name);
    }

    /** A variable for what the call's method of that name gives. It is declared on first use. */
    private String fromCall(TypeName type, String name) {
        if (declared.add(name)) {
            before.addStatement("$1T $2L = call.$2L()", type, name);
        }
        return name;
    }

    private String events() {
        return fromCall(Specs.spi("Events"), "events");
    }

    private CodeBlock inPlace(Argument.Access access, String name, int position) {
        CodeBlock value = SignatureWriter.argumentFor(
                fetch(DirectAccess.classOf(access.component()), name, position), access.form());
        String location =
                access.singleton() ? "-1" : fromCall(TypeName.get(int[].class), "locations") + "[" + row + "]";
        if (access.maybe() || access.fromParent()) {
            return CodeBlock.of("$T.find($L, $L) ? $L : null", DIRECT, name, location, value);
        }
        eachRow.addStatement("$T.$L($L, $L)", DIRECT, access.required() ? "moveTo" : "find", name, location);
        return value;
    }

    private CodeBlock staged(Argument.Access access, String name, int position) {
        before.addStatement("$T $L = call.staged($L)", StagedAccess.classOf(access.component()), name, position);
        CodeBlock value = SignatureWriter.argumentFor(CodeBlock.of("$L", name), access.form());
        if (!access.singleton()) {
            eachRow.addStatement("$L.row = row", name);
        }
        if (!access.maybe()) {
            return value;
        }
        String present = names.newName("has" + Specs.capitalise(name));
        before.addStatement("boolean $L = call.has($L)", present, position);
        return CodeBlock.of("$L ? $L : null", present, value);
    }

    private CodeBlock service(Argument.Service service, String name, int position) {
        if (service == Argument.Service.ENTITY) {
            return method.perEntity()
                    ? CodeBlock.of(
                            "$T.fromBits($L[row])", Specs.ENTITY, fromCall(TypeName.get(long[].class), "entities"))
                    : CodeBlock.of("$T.fromBits($L.entity($L))", Specs.ENTITY, events(), row);
        }
        if (service == Argument.Service.TICK && method.perEntity()) {
            eachRow.addStatement("$L.row = row", name);
            return fetch(Specs.spi("StagedTick"), name, position);
        }
        if (service == Argument.Service.REMOVAL_CAUSE) return CodeBlock.of("$L.removalCause()", events());
        return service == Argument.Service.SENDER
                ? CodeBlock.of("$L.sender()", events())
                : fetch(Specs.name(service.type()), name, position);
    }
}
