package dev.mecs.processor.model;

import dev.mecs.diagnostics.Location;

/** A parameter of a game method, or a method of a query interface. */
public record ParameterModel(String name, Location location, Argument argument) {}
