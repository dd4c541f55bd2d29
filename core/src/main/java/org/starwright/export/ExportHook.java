package org.starwright.export;

import org.starwright.load.RunHook;

public final class ExportHook implements RunHook {}
