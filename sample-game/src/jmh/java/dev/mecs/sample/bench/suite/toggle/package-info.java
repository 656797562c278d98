/** Adding and removing a component. */
@NullMarked
package dev.mecs.sample.bench.suite.toggle;

import org.jspecify.annotations.NullMarked;
