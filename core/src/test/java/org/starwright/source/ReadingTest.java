package org.starwright.source;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty folder and warehouse. */
abstract class ReadingTest {
    Path folder;
    Reading reading;

    @BeforeEach
    void open(@TempDir Path empty) {
        folder = empty;
        reading = new Reading(empty);
    }

    @AfterEach
    void close() {
        reading.close();
    }
}
