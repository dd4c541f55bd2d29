/** Microsoft SQL Server. */
@NullMarked
package org.starwright.connectors.sqlserver;

import org.jspecify.annotations.NullMarked;
