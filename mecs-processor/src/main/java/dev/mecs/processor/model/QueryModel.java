package dev.mecs.processor.model;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A parsed {@code @Query} interface. Its methods are the signature's parameters, sorted by name. */
public record QueryModel(ClassRef type, UUID id, Signature signature) implements TypeModel {
    @Override
    public ClassRef factory() {
        return type.beside("QueryFactory");
    }

    @Override
    public long fingerprint() {
        return Fingerprints.of(this);
    }

    @Override
    public boolean isOfView() {
        return signature.types().anyMatch(TypeModel::isOfView)
                || signature.allAccesses().anyMatch(Argument.Access::isOfFrame);
    }

    @Override
    public Stream<TypeModel> types() {
        return Stream.concat(Stream.of(this), signature.types());
    }

    /** The {@code @Coordinates} components that it reads, and that all its entities have. */
    public List<RecordModel> coordinates() {
        return signature
                .arguments(Argument.Access.class)
                .filter(read -> !read.fromParent() && read.component().isCoordinates())
                .map(Argument.Access::component)
                .filter(component -> signature.required().anyMatch(component::sameType))
                .distinct()
                .toList();
    }

    /** Whether it has an order, or can be searched by place or by a key. */
    public boolean isSearchable() {
        return signature.order() != null
                || !coordinates().isEmpty()
                || signature.required().anyMatch(component -> component.key() != null);
    }
}
