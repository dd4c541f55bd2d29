/** What the warehouse keeps beside the users' tables: each object's state, the change records and the audit tables. It all commits with the data. */
@NullMarked
package org.starwright.state;

import org.jspecify.annotations.NullMarked;
