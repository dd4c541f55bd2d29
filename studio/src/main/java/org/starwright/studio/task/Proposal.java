package org.starwright.studio.task;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Activity;
import org.starwright.studio.edit.Change;

/** What a filled-in form asks for, and what is offered afterwards. */
final class Proposal {
    final String summary;

    @Nullable
    Change change;
    /** Done in place of a change. It returns what to tell the user. */
    Supplier<List<String>> deed = List::of;
    /** The objects that a run or a deploy takes; empty for all. */
    List<String> objects = List.of();
    /** Done in place of a run. */
    Activity.@Nullable Work work;
    /** The object whose fields and rows are shown. */
    String shown = "";

    final List<Link> next = new ArrayList<>();
    /** The form to go on with, unless the user asked for a run. */
    @Nullable
    Link sequel;

    /** The summary is a sentence in the past tense. */
    Proposal(String summary) {
        this.summary = summary;
    }

    Proposal changing(Change edits) {
        change = edits;
        return this;
    }

    Proposal doing(Supplier<List<String>> action) {
        deed = action;
        return this;
    }

    /** Shows the first of these objects, and runs them all. */
    Proposal about(List<String> names) {
        objects = names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        shown = objects.get(0);
        return this;
    }

    Proposal running(Activity.Work instead) {
        work = instead;
        return this;
    }

    Proposal then(Link link) {
        next.add(link);
        return this;
    }

    Proposal goingOn(Link form) {
        sequel = form;
        return this;
    }
}
