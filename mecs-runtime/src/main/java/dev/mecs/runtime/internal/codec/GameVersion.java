package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.spi.GameDescriptor;
import java.util.Map;
import java.util.SortedMap;

/**
 * What a simulation runs, which a view in the same process must fit.
 *
 * @param fingerprints of the resources, by class name
 */
public record GameVersion(
        GameDescriptor game, Map<Class<?>, Object> resources, SortedMap<String, String> fingerprints) {}
