/** The HTTP API, which openapi.yaml describes. */
@NullMarked
package org.starwright.studio.http;

import org.jspecify.annotations.NullMarked;
