package org.starwright.target;

import org.starwright.load.RunHook;

public final class TargetHook implements RunHook {}
