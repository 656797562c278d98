/**
 * The annotations that declare a game: its data, its behaviour and what each method reads and writes.
 *
 * <p>All are kept in class files, so that a module from a jar, or from an earlier compilation, reads like source.
 */
package dev.mecs.annotations;
