/**
 * The call graph, which finds the code that can run, and the points-to analysis, which finds the objects that it runs
 * on. Neither reports anything.
 */
@NullMarked
package dev.mecs.processor.analysis.callgraph;

import org.jspecify.annotations.NullMarked;
