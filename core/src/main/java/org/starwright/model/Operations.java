package org.starwright.model;

import java.util.List;
import java.util.Map;

/**
 * The model's jobs, exports and expectations.
 *
 * @param jobs each job's steps, by its name in lower case
 * @param expectations by the name of the object
 */
public record Operations(
        List<Export> exports, Map<String, List<JobStep>> jobs, Map<String, Expectations> expectations) {
    public static final Operations NONE = new Operations(List.of(), Map.of(), Map.of());
}
