/** Snapshots, checksums and recordings, each beside the plain work that it is compared with. */
@NullMarked
package dev.mecs.sample.bench.save;

import org.jspecify.annotations.NullMarked;
