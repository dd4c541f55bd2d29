package org.starwright.load;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Derivation;
import org.starwright.model.ObjectKind;
import org.starwright.model.Tree;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.UserSql;
import org.starwright.sql.SqlType;

/** The inputs of a dataset that a lookup or its tree matches against text, and in which 1.10 is therefore not 1.1. */
final class Codes {
    private final Catalog catalog;
    private final Dataset dataset;
    private final GroupLoad group;
    private final Set<String> inputs = new HashSet<>();

    Codes(Catalog catalog, Dataset dataset, GroupLoad group) {
        this.catalog = catalog;
        this.dataset = dataset;
        this.group = group;
    }

    /** Those that the types known so far have shown. */
    Set<String> find() {
        Tree tree = dataset.tree();
        if (tree != null) {
            match(
                    dataset.name(),
                    tree.parent().text(),
                    dataset.name(),
                    dataset.key().get(0));
        }
        for (Dataset looking : catalog.datasets()) {
            looking.fields()
                    .values()
                    .forEach(field -> field.candidates().forEach(candidate -> match(looking, field, candidate)));
        }
        return Set.copyOf(inputs);
    }

    private void match(Dataset looking, Field field, Derivation.Candidate candidate) {
        String target = candidate.target().object();
        // An enumeration in the group has taken its values from the column as it was read.
        if ((looking.name().equals(dataset.name()) || target.equals(dataset.name()))
                && !(catalog.kind(target) == ObjectKind.ENUMERATION
                        && group.names().contains(target))) {
            Stream.concat(
                            candidate.pairs().stream(),
                            catalog.sql().equated(candidate.condition()).stream()
                                    .map(UserSql.Equated::pair))
                    .forEach(pair -> match(
                            looking.name(),
                            field.workingName(pair.own().text()),
                            target,
                            pair.other().text()));
        }
    }

    private void match(String looking, String own, String target, String other) {
        if (looking.equals(dataset.name()) && isText(target, other, true)) {
            add(own);
        }
        // What is recognised in an object that loads later must not make a second run differ from the first.
        if (target.equals(dataset.name()) && isText(looking, own, group.names().contains(looking))) {
            add(other);
        }
    }

    private void add(String column) {
        Field field = dataset.fields().get(column);
        inputs.add(field != null && field.spec().derivation() == null ? Field.original(column) : column);
    }

    private boolean isText(String object, String column, boolean recognisedCounts) {
        return catalog.findDataset(object).stream()
                .flatMap(owner -> owner.rows().columns().stream())
                .filter(spec -> spec.name().text().equals(column))
                .findFirst()
                .map(ColumnSpec::type)
                .or(() -> recognisedCounts ? group.knownType(object, column) : Optional.empty())
                .filter(type -> type.is(SqlType.Kind.TEXT))
                .isPresent();
    }
}
