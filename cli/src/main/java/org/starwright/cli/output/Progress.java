package org.starwright.cli.output;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** One line of a terminal that is drawn over and over, so that its clock moves during a long step. */
final class Progress {
    private static final String ERASE_LINE = "\r\033[K";
    private static final int BAR_CELLS = 20;
    private static final int LONGEST_LABEL = 40;
    private static final long REDRAW_MILLISECONDS = 500;

    private final PrintWriter terminal;
    private @Nullable Timer timer;
    private long started;
    private String line = "";

    Progress(PrintWriter terminal) {
        this.terminal = terminal;
    }

    synchronized void show(String label, int done, int total) {
        int filled = Math.min(BAR_CELLS, BAR_CELLS * done / Math.max(1, total));
        String safe = Printable.line(label);
        line = "[" + "#".repeat(filled) + ".".repeat(BAR_CELLS - filled) + "] "
                + safe.substring(0, Math.min(LONGEST_LABEL, safe.length()));
        if (timer == null) {
            started = System.nanoTime();
            timer = new Timer("progress", true);
            timer.schedule(new Redraw(), REDRAW_MILLISECONDS, REDRAW_MILLISECONDS);
        }
        draw();
    }

    synchronized void clear() {
        if (timer != null) {
            timer.cancel();
            timer = null;
            terminal.append(ERASE_LINE).flush();
        }
    }

    private synchronized void draw() {
        if (timer != null) {
            long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
            terminal.append(ERASE_LINE + line + "  " + seconds + " s").flush();
        }
    }

    private final class Redraw extends TimerTask {
        @Override
        public void run() {
            draw();
        }
    }
}
