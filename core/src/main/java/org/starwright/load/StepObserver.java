package org.starwright.load;

import java.util.List;
import org.starwright.plan.Step;

/** Follows a run that is made in order to write its SQL down. */
public interface StepObserver {
    /** The steps of these objects, which depend on each other, come next. With none, steps of any object may. */
    void group(List<String> members);

    /** The statements from here on belong to this step. */
    void step(Step step);
}
