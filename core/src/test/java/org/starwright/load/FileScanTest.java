package org.starwright.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.source.SourceFile;

class FileScanTest {
    @TempDir
    Path folder;

    private FileScan scan(Path path) throws IOException {
        SourceFile file = new SourceFile(path, "in.csv", Files.size(path), 0);
        return FileScan.of(file, "in.csv", null).hashedAs(Digests.of(file, file.size()));
    }

    @Test
    void letsAFileBeTouchedButNotWrittenWhileItIsRead() throws IOException {
        Path path = Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        FileScan scan = scan(path);

        Files.setLastModifiedTime(path, FileTime.fromMillis(0));
        assertThatCode(scan::requireUntouched).doesNotThrowAnyException();

        Files.setLastModifiedTime(Files.writeString(path, "id\n2\n"), FileTime.fromMillis(0));
        assertThatThrownBy(scan::requireUntouched).hasMessageContaining("changed while it was being read");
    }

    @Test
    void doesNotTrustAStampThatAFurtherWriteCouldKeep() throws IOException {
        Path path = Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().plus(1, ChronoUnit.HOURS)));

        assertThat(scan(path).trustedStamp()).isEmpty();
    }
}
