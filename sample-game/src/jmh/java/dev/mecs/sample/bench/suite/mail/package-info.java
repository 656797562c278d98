/** Messages between entities. */
@NullMarked
package dev.mecs.sample.bench.suite.mail;

import org.jspecify.annotations.NullMarked;
