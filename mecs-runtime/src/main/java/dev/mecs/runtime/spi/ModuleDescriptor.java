package dev.mecs.runtime.spi;

import java.util.List;

/**
 * The generated description of a class that holds game methods.
 *
 * @param spiVersion the {@link GameDescriptor#SPI_VERSION} that it was generated for
 * @param fingerprint a hash of all that the game's rules and order depend on
 */
public record ModuleDescriptor(String name, int spiVersion, long fingerprint, List<MethodDescriptor> methods) {}
