package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.prediction.PredictedSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the registry of a game or view, which lists its types, its modules and the order of its methods. */
final class RegistryWriter {
    /** Keeps each part far below the class file's limits: 64 KiB for a method, and 65,535 constants. */
    private static final int STATEMENTS_PER_METHOD = 1000;

    private static final ClassName BUILDER = Specs.spi("GameDescriptor", "Builder");

    private RegistryWriter() {}

    static TypeSpec.Builder write(GameModel game, List<MethodModel> order, List<PrefabFile> prefabs) {
        GameModel simulated = game.viewOf();
        ClassName registry = typeOf(simulated != null);
        NameAllocator names = Specs.namesBeside(
                Stream.concat(classesNamedBy(game), prefabs.stream().map(PrefabFile::type)));
        String parameter = names.newName("game");
        String field = names.newName("GAME");
        List<CodeBlock> statements = registrations(game, order);
        prefabs.stream()
                .filter(file -> simulated == null && file.fits(game))
                .forEach(file -> statements.add(CodeBlock.of(
                        "prefabs($S, $T.values())", file.type().canonicalName(), Specs.name(file.type()))));
        MethodSpec.Builder build = MethodSpec.methodBuilder("build")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(registry)
                .addStatement(
                        "$T game = $T.builder($S, $L, $L)",
                        BUILDER,
                        Specs.spi("GameDescriptor"),
                        game.type().canonicalName(),
                        Specs.SPI_VERSION,
                        game.ticksPerSecond());
        List<TypeSpec> parts = new ArrayList<>();
        build.beginControlFlow("try");
        for (int from = 0; from < statements.size(); from += STATEMENTS_PER_METHOD) {
            MethodSpec.Builder part = MethodSpec.methodBuilder("addTo")
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                    .addParameter(BUILDER, parameter);
            statements
                    .subList(from, Math.min(statements.size(), from + STATEMENTS_PER_METHOD))
                    .forEach(call -> part.addStatement("$L.$L", parameter, call));
            parts.add(TypeSpec.classBuilder(names.newName("Part" + (parts.size() + 1)))
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                    .addMethod(part.build())
                    .build());
            build.addStatement("$N.addTo(game)", parts.get(parts.size() - 1));
        }
        build.nextControlFlow("catch ($T stale)", LinkageError.class)
                .addStatement("game.failed(stale)")
                .endControlFlow();
        if (simulated == null) {
            build.addStatement("game.unchecked(uncheckedMethods())");
            build.addStatement("game.makesVisibleTo(makesVisibleTo())");
            build.addStatement("return game.build()");
        } else {
            build.addStatement(
                    "return new $T(game.build(), $S, $L)",
                    Specs.spi("ViewDescriptor"),
                    simulated.type().canonicalName(),
                    simulated.types().stream()
                            .filter(RecordModel.class::isInstance)
                            .count());
        }
        return registry(game.type(), simulated != null, CodeBlock.of("return $L", field))
                .addField(FieldSpec.builder(registry, field, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                        .initializer("build()")
                        .build())
                .addMethod(build.build())
                .addMethods(
                        simulated == null
                                ? List.of(
                                        constant("uncheckedMethods", ClassName.get(String.class), "\"*\""),
                                        constant("makesVisibleTo", TypeName.BOOLEAN, "false"))
                                : List.of())
                // Verifying a class loads the classes that it names. Nested classes defer that until they are called,
                // inside the try.
                .addTypes(parts);
    }

    private static Stream<ClassRef> classesNamedBy(GameModel game) {
        return Stream.concat(
                game.types().stream().map(TypeModel::factory),
                Stream.concat(Stream.of(game), Stream.ofNullable(game.viewOf()))
                        .flatMap(each -> each.modules().stream())
                        .map(module -> module.type().bridge()));
    }

    /** The calls that give the builder the types, modules, resources and methods. */
    private static List<CodeBlock> registrations(GameModel game, List<MethodModel> order) {
        List<CodeBlock> statements = new ArrayList<>();
        game.types().forEach(type -> statements.add(CodeBlock.of("type($L)", Specs.instance(type))));
        game.types().stream()
                .filter(type -> !Specs.isBuiltIn(type))
                .forEach(type -> statements.add(CodeBlock.of(
                        "expect($S, $T.fingerprint(), $L)",
                        type.type().canonicalName(),
                        Specs.name(type.factory()),
                        Specs.hex(type.fingerprint()))));
        game.modules()
                .forEach(module -> statements.add(CodeBlock.of(
                        "module($T.describe(), $L)",
                        Specs.name(module.type().bridge()),
                        Specs.hex(module.fingerprint()))));
        // A view also lists its game's resources, because a client must prove to the server that it has the same ones.
        Stream.concat(game.modules().stream(), Stream.ofNullable(game.viewOf()).flatMap(of -> of.modules().stream()))
                .filter(module -> !module.resources().isEmpty())
                .forEach(module -> statements.add(CodeBlock.of(
                        "resources($T.resources())", Specs.name(module.type().bridge()))));
        order.forEach(method -> statements.add(CodeBlock.of("method($S)", method.canonicalName())));
        PredictedSet predicted = PredictedSet.of(game);
        order.stream()
                .filter(predicted::contains)
                .forEach(method -> statements.add(CodeBlock.of("predict($S)", method.canonicalName())));
        predicted
                .types()
                .forEach(type -> statements.add(CodeBlock.of(
                        "predict($L, /* everyone= */ $L)",
                        Specs.instance(type),
                        type.prediction() == RecordModel.PredictionMark.EVERYONE)));

        return statements;
    }

    private static MethodSpec constant(String name, TypeName type, String value) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc("Once the method bodies are checked, MECS replaces this constant in the class file.\n")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(type)
                .addStatement("return $L", value)
                .build();
    }

    static TypeSpec.Builder stub(ClassRef game, boolean view) {
        return registry(
                game,
                view,
                CodeBlock.of(
                        "throw new $T($S)",
                        IllegalStateException.class,
                        game.canonicalName() + " did not compile. Fix its errors and rebuild."));
    }

    private static ClassName typeOf(boolean view) {
        return Specs.api(view ? "ViewRegistry" : "GameRegistry");
    }

    private static TypeSpec.Builder registry(ClassRef game, boolean view, CodeBlock get) {
        return TypeSpec.classBuilder(Specs.name(game.registry()))
                .addJavadoc("The $L {@code $L}, compiled.\n", view ? "view" : "game", game.simpleName())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(Specs.privateConstructor().build())
                .addMethod(MethodSpec.methodBuilder("get")
                        .addJavadoc("What to give to {@code $L.builder}.\n", view ? "View" : "Simulation")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(typeOf(view))
                        .addStatement(get)
                        .build());
    }
}
