/** Converts javac's trees and class files into the intermediate form, and looks up classes and members. */
@NullMarked
package dev.mecs.processor.analysis.read;

import org.jspecify.annotations.NullMarked;
