package org.starwright.load;

import java.util.List;
import java.util.Optional;
import org.starwright.fact.LinkLexicon;
import org.starwright.model.Derivation;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Layout;
import org.starwright.row.RunContext;
import org.starwright.source.Lexicon;

/** Chooses the inputs of a fact or a keyed table whose texts are only ever looked for among known ones, and says which those are. */
final class Lexicons {
    private final Run run;
    private final RunContext context;
    private final Dataset dataset;
    private final Layout layout;
    private final List<String> group;

    Lexicons(Run run, Dataset dataset, Layout layout, List<String> group) {
        this.run = run;
        this.context = run.context();
        this.dataset = dataset;
        this.layout = layout;
        this.group = group;
    }

    Optional<Lexicon> of(String input) {
        boolean isMerged = dataset.key().isEmpty()
                ? dataset.is(ObjectKind.FACT) && dataset.isAppended()
                : dataset.is(ObjectKind.FACT) || dataset.is(ObjectKind.TABLE);
        if (!isMerged
                || !context.settings().withRows()
                || dataset.key().contains(input)
                || dataset.lookedUp().contains(dataset.name())) {
            return Optional.empty();
        }
        List<Field> readers = dataset.fields().values().stream()
                .filter(field -> field.workingReads().contains(input))
                .toList();
        List<Fact.Link> links = dataset.links().stream()
                .filter(link -> Located.texts(link.by()).contains(input))
                .toList();
        if (readers.isEmpty()) {
            return links.size() == 1 && layout.linkOnly().contains(input) ? ofLink(links.get(0)) : Optional.empty();
        }
        return readers.size() == 1
                        && links.isEmpty()
                        && !layout.stored().contains(input)
                        && readers.get(0).spec().derivation() instanceof Derivation.Translate translate
                        && !group.contains(translate.dictionary().text())
                ? Optional.of(
                        run.objects().matcher(translate.dictionary().text()).lexicon())
                : Optional.empty();
    }

    private Optional<Lexicon> ofLink(Fact.Link link) {
        return group.contains(link.dimension().text()) ? Optional.empty() : LinkLexicon.of(context, link);
    }
}
