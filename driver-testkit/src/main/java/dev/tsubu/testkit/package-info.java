/** The contract suite of every driver, real servers on loopback ports, and a proxy that breaks replies. */
@NullMarked
package dev.tsubu.testkit;

import org.jspecify.annotations.NullMarked;
