package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(120)
    void loadsFilesAsTheyArriveAndOutlivesABadOne() throws IOException, InterruptedException {
        Sandbox project = new Sandbox(folder)
                .write("starwright.yaml", "tables: { t: { file: in/*.csv, load: append, columns: { n: integer } } }");
        Semaphore idle = new Semaphore(0);
        ByteArrayOutputStream messages = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int from, int length) {
                super.write(bytes, from, length);
                if (new String(bytes, from, length, StandardCharsets.UTF_8).contains("Watching")) {
                    idle.release();
                }
            }
        };
        Shell shell = new Shell(folder, new ByteArrayOutputStream(), messages, false);
        CompletableFuture<Integer> status =
                CompletableFuture.supplyAsync(() -> shell.execute(List.of("run", "--watch", "--settle", "0")));
        try {
            idle.acquire();
            for (String[] file : new String[][] {{"a", "1"}, {"b", "oops"}, {"b", "20"}}) {
                project.write("in/" + file[0] + ".csv", "n\n" + file[1] + "\n");
                idle.acquire();
            }
        } finally {
            shell.cancel();
        }
        assertThat(status.join()).isZero();
        assertThat(messages.toString(StandardCharsets.UTF_8)).contains("no file matches", "oops");
        assertThat(project.rows("select sum(n) from t")).containsExactly("21");
    }
}
