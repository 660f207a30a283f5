/** Users with a unique email and name, and logins that expire. */
@NullMarked
package dev.tsubu.examples.web.users;

import org.jspecify.annotations.NullMarked;
