/** The status effect as a toggled component. It has its own package, so that neither game has the other's type. */
@NullMarked
package dev.mecs.sample.bench.suite.status.toggled;

import org.jspecify.annotations.NullMarked;
