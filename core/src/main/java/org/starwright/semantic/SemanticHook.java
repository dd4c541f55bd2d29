package org.starwright.semantic;

import org.starwright.load.RunHook;

public final class SemanticHook implements RunHook {}
