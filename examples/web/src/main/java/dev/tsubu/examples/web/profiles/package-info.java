/** Users as others see them, and who follows whom. */
@NullMarked
package dev.tsubu.examples.web.profiles;

import org.jspecify.annotations.NullMarked;
