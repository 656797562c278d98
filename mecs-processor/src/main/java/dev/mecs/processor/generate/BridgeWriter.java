package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.ModuleModel;
import dev.mecs.processor.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/**
 * Writes a module's bridge: the public class through which a registry in any package describes and calls its methods.
 */
final class BridgeWriter {
    private BridgeWriter() {}

    static TypeSpec.Builder write(ModuleModel module) {
        ClassName bridge = Specs.name(module.type().bridge());
        NameAllocator names = new NameAllocator();
        names.newName("describe");
        List<MethodSpec> members = new ArrayList<>();
        List<CodeBlock> descriptors = new ArrayList<>();
        for (MethodModel method : module.methods()) {
            String describe = names.newName("describe" + Specs.capitalise(method.name()));
            String run = names.newName("run" + Specs.capitalise(method.name()));
            descriptors.add(CodeBlock.of("$L()", describe));
            members.add(descriptor(describe, method, CodeBlock.of("$T::$L", bridge, run)));
            members.add(MethodSpec.methodBuilder(run)
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                    .addParameter(Specs.spi("Call"), "call")
                    .addExceptions(method.declaresThrows() ? List.of(ClassName.get(Throwable.class)) : List.of())
                    .addCode(new BodyWriter(method).write())
                    .build());
        }
        if (!module.resources().isEmpty()) {
            members.add(resources(module));
        }
        return TypeSpec.classBuilder(bridge)
                .addJavadoc(
                        "Describes and calls the game methods of {@code $L}. It is not for game code.\n",
                        module.type().simpleName())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(Specs.privateConstructor().build())
                .addMethod(MethodSpec.methodBuilder("describe")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(Specs.spi("ModuleDescriptor"))
                        .addStatement(
                                "return new $T($S, $L, $L,$W$L)",
                                Specs.spi("ModuleDescriptor"),
                                module.type().canonicalName(),
                                Specs.SPI_VERSION,
                                Specs.hex(module.fingerprint()),
                                Specs.listOf(descriptors.stream()))
                        .build())
                .addMethods(members);
    }

    /** A resource's class may be package-private, so the registry gets it through the bridge. */
    private static MethodSpec resources(ModuleModel module) {
        TypeName anyClass =
                ParameterizedTypeName.get(ClassName.get(Class.class), WildcardTypeName.subtypeOf(Object.class));
        CodeBlock entries = module.resources().stream()
                .map(type -> CodeBlock.of("$T.entry($T.class, $S)", Map.class, Specs.name(type), type.binaryName()))
                .collect(CodeBlock.joining(",$W"));
        return MethodSpec.methodBuilder("resources")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(ParameterizedTypeName.get(ClassName.get(Map.class), anyClass, ClassName.get(String.class)))
                .addStatement("return $T.ofEntries($L)", Map.class, entries)
                .build();
    }

    private static MethodSpec descriptor(String name, MethodModel method, CodeBlock body) {
        ClassName descriptor = Specs.spi("MethodDescriptor");
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(descriptor)
                .addStatement(
                        "return new $T(\n$S,\n$T.class,\n$L,\n$L,\n$L,\n$L,\n$L)$L",
                        descriptor,
                        method.canonicalName(),
                        Specs.name(method.owner()),
                        Specs.id(method.id()),
                        trigger(method),
                        SignatureWriter.parameters(method.signature()),
                        SignatureWriter.filter(method.signature()),
                        body,
                        conditions(method))
                .build();
    }

    private static CodeBlock conditions(MethodModel method) {
        return method.conditions().stream()
                .map(condition -> CodeBlock.of(
                        "\n.when($L, $S, $L)",
                        Specs.instance(condition.singleton()),
                        condition.field(),
                        Specs.listOf(condition.constants().stream().map(name -> CodeBlock.of("$S", name)))))
                .collect(CodeBlock.joining(""));
    }

    private static CodeBlock trigger(MethodModel method) {
        if (method.isSystem()) {
            Role.EachTick tick = method.role() instanceof Role.EachTick given ? given : new Role.EachTick(1, 0, null);
            return CodeBlock.of(
                    "new $T($S, /* perEntity= */ $L,$W/* listsRows= */ $L,$W/* every= */ $L, /* offset= */ $L)",
                    Specs.spi("Trigger", "EachTick"),
                    method.system(),
                    method.perEntity(),
                    method.filtersRows(),
                    tick.every(),
                    tick.offset());
        }
        if (method.role() instanceof Role.Observes observer) {
            return CodeBlock.of(
                    "new $T($T.$L, $L)",
                    Specs.spi("Trigger", "OnDifference"),
                    Specs.spi("Trigger", "Difference"),
                    observer.difference(),
                    Specs.instance(observer.component()));
        }
        return method.signature()
                .arguments(Argument.Payload.class)
                .findFirst()
                .map(message ->
                        CodeBlock.of("new $T($L)", Specs.spi("Trigger", "OnMessage"), Specs.instance(message.record())))
                .orElse(CodeBlock.of("new $T()", Specs.spi("Trigger", "AtStartup")));
    }
}
