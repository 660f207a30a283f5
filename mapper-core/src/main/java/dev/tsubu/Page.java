package dev.tsubu;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a {@link Query}.
 *
 * @param rows the rows, in the query's order
 * @param next the cursor of the next page, which may turn out empty; null if this is the last
 */
public record Page<R>(List<R> rows, @Nullable String next) {}
