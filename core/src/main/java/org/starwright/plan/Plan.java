package org.starwright.plan;

import java.util.List;
import java.util.Set;

/**
 * The steps of a run, in order.
 *
 * @param followers objects that were not asked for, and only follow what they look up or link to
 */
public record Plan(List<Group> groups, Set<String> followers) {
    /**
     * Objects that depend on each other, and so are loaded column by column together. Most groups have one member.
     */
    public record Group(List<String> members, List<Step> steps) {}
}
