package dev.mecs.processor.model;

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
                || signature.allAccesses().anyMatch(access -> access.snap() != null);
    }

    /** The query itself, and every component that it names. */
    public Stream<TypeModel> types() {
        return Stream.concat(Stream.of(this), signature.types());
    }
}
