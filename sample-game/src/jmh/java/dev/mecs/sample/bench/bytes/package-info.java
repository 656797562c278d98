/** What a message costs on its way through Chronicle Bytes, beside Kryo. */
@NullMarked
package dev.mecs.sample.bench.bytes;

import org.jspecify.annotations.NullMarked;
