package dev.tsubu.internal.commit;

import dev.tsubu.UniqueViolationException;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.store.Call;
import java.util.List;

/** The words in which both committers refuse a unique value. */
final class Violations {
    private Violations() {}

    static UniqueViolationException of(RowChange change, Entry claim, RowKey<?> holder, Call call) {
        String column = claim.index().columnName();
        return new UniqueViolationException(
                call.message("another row holds that value of the unique column '" + column + "'. No row was changed"),
                List.of(new UniqueViolationException.Clash(column, change.key().subject(), holder.subject())));
    }
}
