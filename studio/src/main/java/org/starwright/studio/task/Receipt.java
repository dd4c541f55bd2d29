package org.starwright.studio.task;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Activity;
import org.starwright.studio.edit.Diff;

/** What a task has done, and the run that was last started for it. */
public final class Receipt {
    final Proposal proposal;
    private final List<Diff> diffs;
    private final List<String> notes;
    volatile @Nullable Activity activity;

    Receipt(Proposal proposal, List<Diff> diffs, List<String> notes) {
        this.proposal = proposal;
        this.diffs = diffs;
        this.notes = notes;
    }

    public String summary() {
        return proposal.change != null && diffs.isEmpty() ? "There was nothing to change." : proposal.summary;
    }

    public List<Diff> diffs() {
        return diffs;
    }

    public List<String> notes() {
        return notes;
    }

    public List<Link> next() {
        return proposal.next;
    }

    /** The object whose fields and rows are shown; empty for none. */
    public String shown() {
        return proposal.shown;
    }

    public boolean isChange() {
        return proposal.change != null;
    }

    public @Nullable Activity activity() {
        return activity;
    }
}
