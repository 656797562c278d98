package dev.mecs.diagnostics.graph;

import dev.mecs.diagnostics.Location;
import java.util.List;

/**
 * A system in a {@link SystemGraph}, with the types that it reads and writes. It is one method, or a class of steps.
 *
 * @param id its canonical name
 * @param name what messages call it
 * @param reads what it reads after the writer has run, which leaves out {@code @Previous} reads
 */
public record SystemNode(String id, String name, Location location, List<DataType> reads, List<DataType> writes) {}
