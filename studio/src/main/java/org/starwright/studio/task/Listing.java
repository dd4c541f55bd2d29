package org.starwright.studio.task;

import java.util.List;

/**
 * A task as the studio offers it.
 *
 * @param button the label of its one button; empty for a task that saves a change
 */
public record Listing(String path, String group, String title, String purpose, String button, Task task) {
    static final Listing START = new Listing(
            "start",
            "",
            "Start a project",
            "This folder has no model yet. Begin with your files or a database.",
            "Create the model",
            new StartTask());

    static final List<Listing> ALL = List.of(
            edit(
                    "lookup",
                    "Fields and tables",
                    "Add a lookup field",
                    "Bring a value from another row, of this object or another.",
                    new LookupTask()),
            edit(
                    "view",
                    "Fields and tables",
                    "Create a view",
                    "Pick fields and rows, or write a query.",
                    new ViewTask()),
            edit(
                    "history",
                    "Fields and tables",
                    "Choose history types",
                    "Say what a change does to each column of a dimension.",
                    new HistoryTask()),
            edit(
                    "dates",
                    "Fields and tables",
                    "Generate dates",
                    "Fill a database's existing table with dates, in a job.",
                    new DatesTask()),
            edit(
                    "dictionary",
                    "Reference data",
                    "Add a dictionary",
                    "Valid codes, and how each source spells them.",
                    new DictionaryTask()),
            edit(
                    "translate",
                    "Reference data",
                    "Translate a column",
                    "Map a column to one of the dictionaries.",
                    new TranslateTask()),
            edit(
                    "unmatched",
                    "Reference data",
                    "Match unmatched values",
                    "Accept or correct suggestions, for your translation file.",
                    new UnmatchedTask()),
            edit(
                    "enumeration",
                    "Reference data",
                    "Make an enumeration",
                    "Number the values of one or more columns, and export them.",
                    new EnumerationTask()),
            edit(
                    "shared-dimension",
                    "Semantic layer",
                    "Create a shared dimension",
                    "Start afresh, or from one that is stored.",
                    new SharedDimensionTask()),
            edit(
                    "annotations",
                    "Semantic layer",
                    "Edit annotations",
                    "Add, change or delete keys, attributes, measures and links.",
                    new AnnotationsTask()),
            edit(
                    "link",
                    "Semantic layer",
                    "Link a shared dimension",
                    "Join it to a model, or to a new one over a table.",
                    new LinkTask()),
            new Listing(
                    "publish",
                    "Semantic layer",
                    "Publish a model",
                    "Write it for Mondrian, Cube or Malloy.",
                    "Publish",
                    new PublishTask()));

    private static Listing edit(String path, String group, String title, String purpose, Task task) {
        return new Listing(path, group, title, purpose, "", task);
    }
}
