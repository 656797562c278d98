package dev.mecs.processor.model;

import dev.mecs.diagnostics.Location;

/** A game method's parameter, or a query's method. */
public record ParameterModel(String name, Location location, Argument argument) {}
