/** The intermediate form of classes and method bodies, which is the same for source and for class files. */
@NullMarked
package dev.mecs.processor.analysis.ir;

import org.jspecify.annotations.NullMarked;
