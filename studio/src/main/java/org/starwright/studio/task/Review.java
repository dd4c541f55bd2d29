package org.starwright.studio.task;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.starwright.studio.edit.Diff;
import org.starwright.studio.edit.HiddenSecrets;
import org.starwright.studio.edit.ModelFiles;
import org.starwright.studio.edit.Revision;
import org.starwright.studio.web.Problem;

/**
 * What a user is told of a change before it is saved.
 *
 * @param missing the labels of what is still to be filled in
 * @param notice a sentence that is neither a fault nor a result; empty if there is none
 */
public record Review(
        List<String> missing, List<Diff> diffs, @Nullable Problem problem, String notice) {
    static List<Diff> diffs(ModelFiles files, List<Revision> revisions) {
        HiddenSecrets secrets = secrets(files, revisions);
        return revisions.stream()
                .map(revision -> Diff.of(revision, isModel(files, revision) ? secrets::hide : UnaryOperator.identity()))
                .toList();
    }

    /** A failure in words that hold no secret of the model, as it is or as it would be. */
    static Problem problem(RuntimeException failure, ModelFiles files, List<Revision> revisions) {
        HiddenSecrets secrets = secrets(files, revisions);
        Problem told = Problem.of(failure);
        return new Problem(
                told.status(),
                secrets.redact(told.message()),
                told.hint() == null ? null : secrets.redact(told.hint()),
                told.position());
    }

    private static HiddenSecrets secrets(ModelFiles files, List<Revision> revisions) {
        return files.secrets(revisions.stream()
                .filter(revision -> isModel(files, revision))
                .map(Revision::text)
                .toList());
    }

    private static boolean isModel(ModelFiles files, Revision revision) {
        return files.texts().containsKey(revision.before().name());
    }
}
