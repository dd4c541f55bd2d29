/** MariaDB and MySQL. */
@NullMarked
package org.starwright.connectors.mariadb;

import org.jspecify.annotations.NullMarked;
