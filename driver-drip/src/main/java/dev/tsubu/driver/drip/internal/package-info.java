/** The Drip driver's parts. None of this is API. */
@NullMarked
package dev.tsubu.driver.drip.internal;

import org.jspecify.annotations.NullMarked;
