/** What all pages and the API share: the guard, routes, templates and errors. */
@NullMarked
package org.starwright.studio.web;

import org.jspecify.annotations.NullMarked;
