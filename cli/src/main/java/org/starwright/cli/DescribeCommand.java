package org.starwright.cli;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Project;
import org.starwright.api.SemanticLayer;
import org.starwright.cli.output.Format;
import org.starwright.cli.output.Listing;
import org.starwright.cli.output.Words;
import org.starwright.report.ObjectDescription;
import org.starwright.report.ObjectDescription.Field;
import org.starwright.report.SemanticDescription;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        description = "List the objects, shared dimensions and models, or one's fields, lineage and annotations.",
        footer = {"  starwright describe", "  starwright describe customer --format json"})
final class DescribeCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "An object, shared dimension or model. Default: list them all.")
    private @Nullable String name;

    @Option(names = "--annotations", order = 1, description = "Show only the annotations, as rows.")
    private boolean annotationsOnly;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    void execute(Invocation invocation) {
        Project project = open(invocation);
        SemanticLayer layer = project.semanticLayer();
        if (name == null) {
            Stream<ObjectDescription> semantic = layer.describe().stream()
                    .map(one -> new ObjectDescription(one.name(), one.kind(), null, null, one.summary(), List.of()));
            list(Stream.concat(project.describe().stream(), semantic).toList(), invocation);
            return;
        }
        List<SemanticDescription> annotated = layer.describe(name);
        boolean showsFields = annotated.isEmpty() || (layer.isObject(name) && !annotationsOnly);
        if (showsFields) {
            detail(project.describe(name), invocation);
        }
        if (format.value() == Format.TABLE && !annotationsOnly) {
            for (SemanticDescription one : annotated) {
                if (showsFields || annotated.indexOf(one) > 0) {
                    invocation.results().line("");
                }
                invocation.results().line(one.name() + " (" + one.kind() + "): " + one.summary());
                one.annotations().forEach(entry -> invocation.results().line("  " + entry.summary()));
            }
        } else if (!showsFields) {
            annotations(annotated, invocation);
        }
    }

    private void annotations(List<SemanticDescription> annotated, Invocation invocation) {
        new Listing<SemanticDescription.Entry>()
                .text("action", SemanticDescription.Entry::action)
                .text("name", SemanticDescription.Entry::name)
                .text("field", SemanticDescription.Entry::field)
                .text("summary", SemanticDescription.Entry::summary)
                .print(
                        annotated.stream()
                                .flatMap(one -> one.annotations().stream())
                                .toList(),
                        format.value(),
                        invocation.results());
    }

    private void list(List<ObjectDescription> objects, Invocation invocation) {
        new Listing<ObjectDescription>()
                .text("name", ObjectDescription::name)
                .text("kind", ObjectDescription::kind)
                .text("table", ObjectDescription::table)
                .number("rows", ObjectDescription::rows)
                .text("summary", ObjectDescription::summary)
                .print(objects, format.value(), invocation.results());
    }

    private void detail(ObjectDescription object, Invocation invocation) {
        if (format.value() == Format.TABLE) {
            invocation.results().line(object.name() + " (" + object.kind() + "): " + object.summary());
            invocation.results().line(storage(object));
            invocation.results().line("");
        }
        new Listing<Field>()
                .text("field", Field::name)
                .text("type", Field::type)
                .flag("stored", Field::stored)
                .text("lineage", Field::lineage)
                .print(object.fields(), format.value(), invocation.results());
    }

    private static String storage(ObjectDescription object) {
        if (object.table() == null) {
            return "Not stored.";
        }
        Long rows = object.rows();
        return "Stored as " + object.table() + ", " + (rows == null ? "not loaded yet" : Words.count(rows, "row"))
                + ".";
    }
}
