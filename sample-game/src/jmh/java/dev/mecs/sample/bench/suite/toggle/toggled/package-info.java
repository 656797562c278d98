/** Adding and removing a toggled component. It has its own package, so that neither game has the other's type. */
@NullMarked
package dev.mecs.sample.bench.suite.toggle.toggled;

import org.jspecify.annotations.NullMarked;
