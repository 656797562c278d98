/**
 * The checks inside method bodies, which need javac's tree API. Under another compiler they do not run. This package
 * connects the steps: {@code read} converts code into the {@code ir}, {@code callgraph} finds what can run and on which
 * objects, and {@code rules} reports violations.
 */
@NullMarked
package dev.mecs.processor.analysis;

import org.jspecify.annotations.NullMarked;
