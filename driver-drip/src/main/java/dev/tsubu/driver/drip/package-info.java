/** Tables on any Drip, with history and a change feed. Start at {@link DripTables}. */
@NullMarked
package dev.tsubu.driver.drip;

import org.jspecify.annotations.NullMarked;
