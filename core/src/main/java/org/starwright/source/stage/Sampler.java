package org.starwright.source.stage;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Is shown rows of the parts, to learn types and spellings from. */
interface Sampler {
    Sampler NONE = new Sampler() {
        @Override
        public void see(int part, IntFunction<@Nullable String> cells) {}

        @Override
        public void sawAll(int part) {}
    };

    /** Takes a row, whose cells are asked for by their place in the part. */
    void see(int part, IntFunction<@Nullable String> cells);

    void sawAll(int part);
}
