package dev.mecs.sample.cli;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Checks the ranges and combinations of command-line options that picocli's annotations cannot express. */
public final class OptionChecks {
    private OptionChecks() {}

    /** Refuses an option's value unless it is from {@code min} to {@code max}. */
    public static void requireRange(CommandLine command, String option, long value, long min, long max) {
        if (value < min || value > max) {
            throw new ParameterException(
                    command, option + " must be from " + min + " to " + max + ", but is " + value + ".");
        }
    }

    /** Refuses options that were given although they mean nothing with another. */
    public static void forbid(CommandLine command, String with, String... options) {
        for (String option : options) {
            if (command.getParseResult().hasMatchedOption(option)) {
                throw new ParameterException(command, option + " cannot be combined with " + with + ".");
            }
        }
    }
}
