/** The program that runs the suite, and writes its tables and chart. */
@NullMarked
package dev.mecs.sample.bench.suite.report;

import org.jspecify.annotations.NullMarked;
