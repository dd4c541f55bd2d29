package org.starwright.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What can be told of a command line before its command is known. */
record Arguments(List<String> words) {
    private static final Set<String> COMMON_WITH_VALUE = Set.of("-p", "--project", "--env", "--set", "--log");

    /** The first word that is neither an option nor a common option's value. */
    Optional<String> command() {
        return words.stream().skip(commandIndex()).findFirst();
    }

    /** Every word but the command. */
    List<String> rest() {
        List<String> rest = new ArrayList<>(words);
        if (command().isPresent()) {
            rest.remove(commandIndex());
        }
        return rest;
    }

    /** Known beforehand, so that a fault in the command line is logged as JSON too. */
    boolean asksForJsonLog() {
        List<String> lower =
                words.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList();
        return lower.contains("--log=json") || Collections.indexOfSubList(lower, List.of("--log", "json")) >= 0;
    }

    private int commandIndex() {
        int index = 0;
        while (index < words.size() && words.get(index).startsWith("-")) {
            index += COMMON_WITH_VALUE.contains(words.get(index)) ? 2 : 1;
        }
        return index;
    }
}
