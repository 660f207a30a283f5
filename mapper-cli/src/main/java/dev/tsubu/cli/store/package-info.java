/** Stores and tables without generated code: a name, and perhaps a descriptor from the schema lock. */
@NullMarked
package dev.tsubu.cli.store;

import org.jspecify.annotations.NullMarked;
