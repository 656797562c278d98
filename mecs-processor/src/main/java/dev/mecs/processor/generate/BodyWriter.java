package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ParameterModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes the code that calls one game method, either once or in a loop over a block of rows. Each loop is a method of
 * its own and creates its accessors just before it starts, so the JIT can inline the system and eliminate them.
 */
final class BodyWriter {
    /**
     * For up to this many {@code @Maybe} parameters, the call is written twice: with the accessor and with null. A
     * variable that could be either would defeat escape analysis.
     */
    private static final int MAX_SPLITS = 2;

    private final MethodModel method;
    private final NameAllocator names = new NameAllocator();
    private final CodeBlock.Builder before = CodeBlock.builder();
    private final CodeBlock.Builder eachRow = CodeBlock.builder();
    private final CodeBlock.Builder after = CodeBlock.builder();
    private final List<CodeBlock> arguments = new ArrayList<>();
    // By position, the flag that says whether the block has the component.
    private final Map<Integer, String> splits = new TreeMap<>();
    private boolean needsBegin;
    private boolean staging;
    private boolean located;

    BodyWriter(MethodModel method) {
        this.method = method;
        List.of("call", "columns", "row", "rows", "stamp", "entity", "location").forEach(names::newName);
    }

    CodeBlock write() {
        for (ParameterModel parameter : method.signature().parameters()) {
            String name = nameOf(parameter.argument()) + arguments.size();
            arguments.add(argument(parameter.argument(), names.newName(name), arguments.size()));
        }
        CodeBlock invoke = invoke(List.copyOf(splits.keySet()), arguments);
        if (!method.perEntity()) {
            return before.add(eachRow.build()).add(invoke).build();
        }
        before.addStatement("int rows = call.endRow()")
                .addStatement("int row = call.firstRow()")
                .beginControlFlow("try")
                .beginControlFlow("for (; row < rows; row++)");
        if (needsBegin) {
            before.addStatement("call.begin(row)");
        }
        return before.add(eachRow.build())
                .add(invoke)
                .endControlFlow()
                .nextControlFlow("finally")
                .add(after.build())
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

    private CodeBlock invoke(List<Integer> undecided, List<CodeBlock> actual) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (undecided.isEmpty()) {
            return code.addStatement(
                            "$T.$L($L)", Specs.name(method.owner()), method.name(), CodeBlock.join(actual, ",$W"))
                    .build();
        }
        List<Integer> rest = undecided.subList(1, undecided.size());
        List<CodeBlock> lacking = new ArrayList<>(actual);
        lacking.set(undecided.get(0), CodeBlock.of("null"));
        return code.beginControlFlow("if ($L)", splits.get(undecided.get(0)))
                .add(invoke(rest, actual))
                .nextControlFlow("else")
                .add(invoke(rest, lacking))
                .endControlFlow()
                .build();
    }

    private CodeBlock argument(Argument argument, String name, int position) {
        if (argument instanceof Argument.Access access) {
            return method.perEntity() && !access.fromParent()
                    ? staged(access, name, position)
                    : inPlace(access, name, position);
        }
        if (argument instanceof Argument.Payload payload) {
            fetch(Specs.SOURCE, name, position);
            return SignatureWriter.argumentFor(
                    payload.record(), payload.form(), CodeBlock.of("$L, call.stamp(), 0, 0", name));
        }
        if (argument instanceof Argument.Lookup lookup) {
            needsBegin = true;
            before.addStatement(
                    "$T $L = call.generic($L)",
                    ParameterizedTypeName.get(
                            Specs.api("EntityQuery"), Specs.name(lookup.query().type())),
                    name,
                    position);
            return CodeBlock.of("$L", name);
        }
        if (argument instanceof Argument.Shared shared) return fetch(Specs.name(shared.type()), name, position);
        if (argument instanceof Argument.Built built) return fetch(Specs.name(built.type()), name, position);
        if (argument instanceof Argument.Service service) return service(service, name, position);
        return CodeBlock.of("call.generic($L)", position);
    }

    private CodeBlock fetch(ClassName type, String name, int position) {
        before.addStatement("$1T $2L = call.get($3L, $1T.class)", type, name, position);
        return CodeBlock.of("$L", name);
    }

    private CodeBlock inPlace(Argument.Access access, String name, int position) {
        fetch(Specs.SOURCE, name, position);
        needsBegin = true;
        if (!located) {
            located = true;
            eachRow.addStatement("long stamp = call.stamp()")
                    .addStatement("long entity = call.entity()")
                    .addStatement("int location = call.location()");
        }
        String at = "location";
        if (!access.required()) {
            at = names.newName(name + "At");
            eachRow.addStatement("int $L = $L.locate(stamp, entity, location)", at, name);
        }
        return SignatureWriter.argumentFor(access, CodeBlock.of("$L", name), at);
    }

    private CodeBlock staged(Argument.Access access, String name, int position) {
        ClassName accessor = Specs.name(access.component().factory()).nestedClass(StagedAccess.CLASS_NAME);
        if (!staging) {
            staging = true;
            before.addStatement("$1T columns = new $1T(call)", Specs.spi("StagedColumns"));
        }
        before.addStatement("$1T $2L = new $1T(columns, $3L)", accessor, name, position);
        followRows(name, !access.singleton());
        after.addStatement("$1L.readable = $1L.writable = 0", name);
        CodeBlock value = SignatureWriter.argumentFor(CodeBlock.of("$L", name), access.form());
        if (!access.maybe()) {
            return value;
        }
        String present = names.newName("has" + Specs.capitalise(name));
        before.addStatement("boolean $L = call.has($L)", present, position);
        if (splits.size() == MAX_SPLITS) {
            return CodeBlock.of("$L ? $L : null", present, value);
        }
        splits.put(position, present);
        return value;
    }

    private void followRows(String name, boolean advance) {
        if (advance) {
            eachRow.addStatement("$L.row = row", name);
        }
        after.addStatement("$L.row = $T.EXPIRED", name, Specs.VALUES);
    }

    private CodeBlock service(Argument.Service service, String name, int position) {
        if (service == Argument.Service.ENTITY && method.perEntity()) {
            String handles = names.newName("handles");
            before.addStatement("long[] $L = call.entities()", handles);
            return CodeBlock.of("$T.fromBits($L[row])", Specs.ENTITY, handles);
        }
        if (service == Argument.Service.TICK && method.perEntity()) {
            before.addStatement("$1T $2L = new $1T(call)", Specs.spi("StagedTick"), name);
            followRows(name, true);
            return CodeBlock.of("$L", name);
        }
        if (service == Argument.Service.SENDER) {
            return CodeBlock.of("call.sender()");
        }
        needsBegin |= !service.isOfView();
        return service == Argument.Service.ENTITY
                ? CodeBlock.of("$T.fromBits(call.entity())", Specs.ENTITY)
                : fetch(Specs.name(service.type()), name, position);
    }
}
