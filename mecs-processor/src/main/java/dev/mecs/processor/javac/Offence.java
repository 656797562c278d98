package dev.mecs.processor.javac;

/**
 * A reached use that breaks determinism.
 *
 * @param what the offending call or field
 * @param why completes a sentence about it
 * @param fix what to do instead
 */
record Offence(Step step, String what, String why, String fix) {}
