package org.starwright.cli.output;

import org.starwright.error.StarwrightException;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;

/** Standard error: messages and progress. */
public interface Log extends RunListener {
    void note(String message);

    void warning(String message);

    void error(StarwrightException failure);

    /** The steps are over, and the summary follows. */
    void finished(RunReport report);
}
