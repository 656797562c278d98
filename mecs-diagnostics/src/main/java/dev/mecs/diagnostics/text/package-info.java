/** Text as it comes from people's files, and as it goes to their terminals. It needs only the JDK. */
@NullMarked
package dev.mecs.diagnostics.text;

import org.jspecify.annotations.NullMarked;
