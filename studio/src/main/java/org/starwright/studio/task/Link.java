package org.starwright.studio.task;

import org.starwright.studio.web.Links;

/** A way to another page. */
public record Link(String label, String address) {
    /** To a task, with names and values for its controls. */
    static Link toTask(String label, String task, Object... parameters) {
        return new Link(label, Links.to("/tasks/" + task, parameters));
    }
}
