package org.starwright.studio.task;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.api.BusyException;
import org.starwright.error.StarwrightException;
import org.starwright.studio.edit.Revision;
import org.starwright.studio.web.Problem;

/** A form as it has been filled in so far, and what it would do. */
final class Attempt {
    private final Workbench bench;
    private final Form form;
    private @Nullable Proposal proposal;
    private List<Revision> revisions = List.of();
    private @Nullable Problem problem;
    private String notice = "";

    Attempt(Task task, Map<String, List<String>> sent, Workbench bench) {
        this.bench = bench;
        this.form = new Form(sent);
        boolean laidOut = false;
        try {
            if (bench.files().exist()) {
                bench.draft();
            }
            Supplier<Proposal> proposed = task.fill(form, bench);
            laidOut = true;
            if (form.missing().isEmpty()) {
                Proposal made = proposed.get();
                if (made.change != null) {
                    revisions = made.change.revisions();
                    made.change.draft();
                }
                proposal = made;
            }
        } catch (StarwrightException | BusyException failure) {
            fail(failure);
            if (!laidOut) {
                form.keepTheRest();
            }
        }
    }

    /** Checks and saves, unless the user has not seen what would be saved. Empty if nothing was done. */
    Optional<Receipt> save() {
        if (proposal == null) {
            notice = problem == null ? "Nothing was saved yet." : "";
            return Optional.empty();
        }
        if (proposal.change != null
                && !form.sent(Form.VERSION).equals(bench.files().fingerprint())) {
            notice =
                    "The model was changed elsewhere meanwhile, so nothing was saved. This is your change to the model as it is now. Save again if it is right.";
            return Optional.empty();
        }
        try {
            List<String> notes = new ArrayList<>(proposal.deed.get());
            if (proposal.change != null && !revisions.isEmpty()) {
                proposal.change.check().forEach(warning -> notes.add("Warning: " + warning));
                Revision.save(revisions);
            }
            return Optional.of(new Receipt(proposal, Review.diffs(bench.files(), revisions), notes));
        } catch (StarwrightException | BusyException failure) {
            fail(failure);
            notice = "Nothing was saved, and what you entered is still here.";
            return Optional.empty();
        }
    }

    private void fail(RuntimeException failure) {
        Problem told = Review.problem(failure, bench.files(), revisions);
        // A line of a text that is not saved is no place to send the user to.
        problem = revisions.isEmpty() ? told : new Problem(told.status(), told.message(), told.hint(), null);
    }

    /** For the templates. */
    Map<String, Object> parameters() {
        return Map.of(
                "form",
                form,
                "version",
                bench.files().fingerprint(),
                "review",
                new Review(
                        problem == null ? form.missing() : List.of(),
                        Review.diffs(bench.files(), revisions),
                        problem,
                        notice));
    }
}
