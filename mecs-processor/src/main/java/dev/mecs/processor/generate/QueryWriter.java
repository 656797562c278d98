package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ParameterModel;
import dev.mecs.processor.model.QueryModel;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a query's factory, with the one implementation of its interface. */
final class QueryWriter {
    private QueryWriter() {}

    static TypeSpec.Builder write(QueryModel query) {
        ClassName type = Poet.name(query.type());
        ClassName arguments = Poet.spi("Arguments");
        ClassName result = Poet.name(query.factory()).nestedClass("QueryResult");
        return Poet.factory(query, Poet.spi("QueryFactory"))
                .addField(Poet.instanceField(query))
                .addMethod(Poet.privateConstructor()
                        .addStatement(
                                "super($T.class,$W$L,$W$L,$W$L)",
                                type,
                                Poet.id(query.id()),
                                SignatureWriter.parameters(query.signature()),
                                SignatureWriter.filter(query.signature()))
                        .build())
                .addMethod(Poet.override("result")
                        .addParameter(arguments, "terms")
                        .returns(type)
                        .addStatement("return new $T(terms)", result)
                        .build())
                .addType(result(query, result, arguments));
    }

    private static TypeSpec result(QueryModel query, ClassName name, ClassName arguments) {
        NameAllocator fields = new NameAllocator();
        fields.newName("terms");
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(Poet.name(query.type()))
                .addField(arguments, "terms", Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor =
                MethodSpec.constructorBuilder().addParameter(arguments, "terms").addStatement("this.terms = terms");
        List<MethodSpec> methods = new ArrayList<>();
        for (ParameterModel term : query.signature().parameters()) {
            MethodSpec.Builder method = Poet.override(term.name());
            if (term.argument() instanceof Argument.Access access) {
                ClassName accessor = SignatureWriter.accessor(access.component(), access.form());
                String variable = fields.newName(term.name());
                boolean optional = SignatureWriter.isOptional(access);
                if (optional) {
                    method.addStatement("$1T $2L = terms.find($3L, $1T.class)", accessor, variable, methods.size());
                } else {
                    type.addField(accessor, variable, Modifier.PRIVATE, Modifier.FINAL);
                    constructor.addStatement("$L = terms.get($L, $T.class)", variable, methods.size(), accessor);
                }
                method.returns(
                                access.form() == Argument.Form.VALUE
                                        ? Poet.name(access.component().type())
                                        : accessor)
                        .addStatement("return $L", SignatureWriter.handOver(variable, access.form(), optional));
            } else {
                method.returns(Poet.ENTITY).addStatement("return terms.entity()");
            }
            methods.add(method.build());
        }
        return type.addMethod(constructor.build()).addMethods(methods).build();
    }
}
