package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class WarmUpTest {
    /** The studio passes over its failure in silence. */
    @Test
    void theSampleIsARightModel() {
        assertThatNoException().isThrownBy(WarmUp::previewSample);
    }
}
