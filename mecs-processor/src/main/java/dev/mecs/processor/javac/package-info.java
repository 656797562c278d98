/** What only javac can tell, through its own API. Under another compiler these checks find nothing. */
@NullMarked
package dev.mecs.processor.javac;

import org.jspecify.annotations.NullMarked;
