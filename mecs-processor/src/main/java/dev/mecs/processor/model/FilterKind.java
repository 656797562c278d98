package dev.mecs.processor.model;

/**
 * The annotations that narrow which entities a method or query matches, without giving access to a component.
 *
 * <p>To add a kind, add a constant here and one of the same name to {@code MecsAnnotation}. Parsing, fingerprints and
 * generated code follow from that, and the compiler points at each switch that needs a case. Say what the kind means
 * for matching in {@link Signature}. The constants are in the order of the parameters of the runtime's
 * {@code spi.Filter}.
 */
public enum FilterKind {
    /** The entity has all of the components. */
    WITH,
    /** The entity has none of the components. */
    WITHOUT,
    /** The entity has at least one of the components. */
    WITH_ANY
}
