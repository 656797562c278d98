package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a game's registry: its types, its modules, and the order of its methods. */
final class RegistryWriter {
    /** Keeps each part far below the class file's limits: 64 KiB for a method, and 65,535 constants. */
    private static final int STATEMENTS_PER_METHOD = 1000;

    private static final ClassName REGISTRY = Poet.api("GameRegistry");
    private static final ClassName BUILDER = Poet.spi("GameDescriptor", "Builder");

    private RegistryWriter() {}

    static TypeSpec.Builder write(GameModel game, List<MethodModel> order) {
        List<CodeBlock> statements = new ArrayList<>();
        game.types().forEach(type -> statements.add(CodeBlock.of("game.type($L)", Poet.instance(type))));
        game.types().stream()
                .filter(type -> !Poet.isBuiltIn(type))
                .forEach(type -> statements.add(CodeBlock.of(
                        "game.expect($S, $T.fingerprint(), $L)",
                        type.type().canonicalName(),
                        Poet.name(type.factory()),
                        Poet.hex(type.fingerprint()))));
        game.modules()
                .forEach(module -> statements.add(CodeBlock.of(
                        "game.module($T.describe(), $L)",
                        Poet.name(module.type().bridge()),
                        Poet.hex(module.fingerprint()))));
        order.forEach(method -> statements.add(CodeBlock.of("game.method($S)", method.canonicalName())));

        MethodSpec.Builder build = MethodSpec.methodBuilder("build")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(REGISTRY)
                .addStatement(
                        "$T game = $T.builder($S, $L, $L)",
                        BUILDER,
                        Poet.spi("GameDescriptor"),
                        game.type().canonicalName(),
                        Poet.SPI_VERSION,
                        game.ticksPerSecond());
        List<TypeSpec> parts = new ArrayList<>();
        build.beginControlFlow("try");
        for (int from = 0; from < statements.size(); from += STATEMENTS_PER_METHOD) {
            MethodSpec.Builder part = MethodSpec.methodBuilder("addTo")
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                    .addParameter(BUILDER, "game");
            statements
                    .subList(from, Math.min(statements.size(), from + STATEMENTS_PER_METHOD))
                    .forEach(part::addStatement);
            parts.add(TypeSpec.classBuilder("Part" + (parts.size() + 1))
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                    .addMethod(part.build())
                    .build());
            build.addStatement("$N.addTo(game)", parts.get(parts.size() - 1));
        }
        build.nextControlFlow("catch ($T stale)", LinkageError.class)
                .addStatement("game.failed(stale)")
                .endControlFlow();
        return registry(game.type(), CodeBlock.of("return GAME"))
                .addField(FieldSpec.builder(REGISTRY, "GAME", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                        .initializer("build()")
                        .build())
                .addMethod(build.addStatement("return game.build()").build())
                // The JVM loads what a class's code names when it verifies it, and that must happen inside the try.
                .addTypes(parts);
    }

    static TypeSpec.Builder standIn(ClassRef game) {
        return registry(
                game,
                CodeBlock.of(
                        "throw new $T($S)",
                        IllegalStateException.class,
                        game.canonicalName() + " did not compile. Fix its errors and rebuild."));
    }

    private static TypeSpec.Builder registry(ClassRef game, CodeBlock get) {
        return TypeSpec.classBuilder(Poet.name(game.registry()))
                .addJavadoc("The game {@code $L}, compiled.\n", game.simpleName())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(Poet.privateConstructor().build())
                .addMethod(MethodSpec.methodBuilder("get")
                        .addJavadoc("The game, to give to {@code Simulation.builder}.\n")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(REGISTRY)
                        .addStatement(get)
                        .build());
    }
}
