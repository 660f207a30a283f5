package dev.tsubu.internal.lock;

import dev.tsubu.internal.lock.MemberChanges.Version;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.DescriptorPrinter;
import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.EnumDescriptor.Constant;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor.Subtype;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.EnumRef;
import dev.tsubu.internal.schema.StoredType.SealedRef;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The rules for changing columns, enum constants and subtypes, at any depth.
 *
 * <p>Embedded types, enums and sealed types are matched by where they stand, never by their Java names.
 */
final class ColumnChanges {
    private final LockedModel locked;
    private final ModelDescriptor now;
    private final History history;
    private final List<String> problems;
    private final Set<List<StoredType>> compared = new HashSet<>();

    ColumnChanges(LockedModel locked, ModelDescriptor now, History history, List<String> problems) {
        this.locked = locked;
        this.now = now;
        this.history = history;
        this.problems = problems;
    }

    void checkRow() {
        checkStruct(now.name(), ModelDescriptor.ROW, locked.model().row(), ModelDescriptor.ROW, now.row());
    }

    /** Returns whether {@code is} can stand for {@code was}, and if so checks the named types in it. */
    boolean checkType(String path, StoredType was, StoredType is) {
        return TypeWidening.holds(
                was,
                is,
                new TypeWidening.NamedTypes(
                        once((from, to) -> checkEnum(path, from, to)),
                        once((from, to) ->
                                checkStruct(path, from, locked.model().struct(from), to, now.struct(to))),
                        once((from, to) -> checkSealed(path, from, to))));
    }

    /** Checks a pair of types where it first stands, since a type may contain itself. */
    private <T extends StoredType> BiConsumer<T, T> once(BiConsumer<T, T> check) {
        return (was, is) -> {
            if (compared.add(List.of(was, is))) {
                check.accept(was, is);
            }
        };
    }

    private void checkStruct(
            String path, StoredType oldType, StructDescriptor oldStruct, StoredType newType, StructDescriptor struct) {
        MemberChanges<ColumnDescriptor> changes =
                new MemberChanges<>(path, version(oldStruct), locked.removedFrom(oldType), version(struct), problems);
        changes.match((was, is) -> TypeWidening.related(was.type(), is.type()));
        boolean leftNullsOut = oldStruct.ignoreNull()
                || locked.former().contains(new RetiredLayout(oldType, RetiredLayout.Layout.IGNORE_NULL));
        if (leftNullsOut && !struct.ignoreNull()) {
            history.formerly(newType, RetiredLayout.Layout.IGNORE_NULL);
            if (struct.isClass() && struct.valueColumns().stream().anyMatch(ColumnChanges::absenceMeansNull)) {
                problems.add(path + " is a class without @IgnoreNull, but @IgnoreNull left nulls out of its stored"
                        + " rows, so they would read as the fields' initial values. Keep @IgnoreNull on the class.");
            }
        }
        changes.forEachKept((was, is) -> {
            String column = path + "." + is.name();
            String replace = "add a column under " + changes.freshKey(was.storedKey()) + " and declare "
                    + MemberChanges.retire(was) + ".";
            if (checkType(column, was.type(), is.type())) {
                changes.checkSameName(oldType, was, is);
                checkAbsence(column, was, leftNullsOut, is, struct.ignoreNull(), replace);
            } else {
                problems.add(column + " is " + DescriptorPrinter.type(is.type()) + ", but rows hold "
                        + (was.name().equals(is.name()) ? "" : "'" + was.name() + "' as ")
                        + DescriptorPrinter.type(was.type()) + " under " + MemberChanges.describe(was.storedKey())
                        + ". Keep the stored type, with @Convert if need be, or " + replace);
            }
        });
        changes.added().stream()
                .filter(ColumnDescriptor::mustBeStored)
                .forEach(is -> problems.add(path + "." + is.name() + " is new and required, so stored rows, which"
                        + " lack it, could not be read. Give it a @Default or make it @Nullable."));
        changes.dropped().stream()
                .filter(ColumnDescriptor::mustBeStored)
                .forEach(was -> problems.add(path + "." + was.name() + " is removed, but the running release requires"
                        + " it and could not read new rows. First deploy it with a @Default or as @Nullable, then"
                        + " remove it."));
        changes.record(newType, history);
    }

    private static boolean absenceMeansNull(ColumnDescriptor column) {
        return column.nullness() == Nullness.NULLABLE && column.defaultValue() == null;
    }

    private void checkAbsence(
            String column,
            ColumnDescriptor was,
            boolean leftNullsOut,
            ColumnDescriptor is,
            boolean leavesNullsOut,
            String replace) {
        boolean nullable = was.nullness() == Nullness.NULLABLE;
        if (nullable && is.nullness() != Nullness.NULLABLE) {
            problems.add(
                    column + " no longer takes null, which stored rows may hold. Keep it @Nullable, or " + replace);
        } else if (is.mustBeStored() && !was.mustBeStored()) {
            problems.add(column + " is now required with no default, but stored rows may lack it. Give it a @Default.");
        } else if (nullable && leftNullsOut && was.defaultValue() == null && is.defaultValue() != null) {
            problems.add(column + " gains a @Default, but @IgnoreNull left its nulls out of stored rows, so they would"
                    + " read as the default. Leave it without one, or " + replace);
        } else if (nullable && leavesNullsOut && was.defaultValue() != null && is.defaultValue() == null) {
            problems.add(column + " loses its @Default, so @IgnoreNull would leave its nulls out, and the running"
                    + " release would read them as the default. Keep the default, or " + replace);
        }
    }

    private void checkEnum(String path, EnumRef oldType, EnumRef newType) {
        EnumDescriptor type = now.enumeration(newType);
        MemberChanges<Constant> changes = new MemberChanges<>(
                path,
                version(locked.model().enumeration(oldType)),
                locked.removedFrom(oldType),
                version(type),
                problems);
        changes.match((was, is) -> true);
        changes.forEachKept((was, is) -> changes.checkSameName(oldType, was, is));
        boolean inKey =
                now.keyColumns().stream().anyMatch(column -> column.type().equals(newType));
        if (inKey || type.constants().stream().noneMatch(Constant::unknown)) {
            String harm = inKey
                    ? ", so rows that have it in their key would be orphaned. Keep it"
                    : " and " + newType.name() + " has no @UnknownValue, so rows that hold it could not be read."
                            + " Keep it, mark a constant @UnknownValue";
            changes.reportLost(harm);
        }
        changes.record(newType, history);
    }

    private void checkSealed(String path, SealedRef oldType, SealedRef newType) {
        SealedDescriptor old = locked.model().sealed(oldType);
        SealedDescriptor type = now.sealed(newType);
        MemberChanges<Subtype> changes =
                new MemberChanges<>(path, version(old), locked.removedFrom(oldType), version(type), problems);
        changes.match((was, is) -> true);
        changes.forEachKept((was, is) -> {
            changes.checkSameName(oldType, was, is);
            checkType(path + "." + is.name(), was.struct(), is.struct());
        });
        if (type.subtypes().stream().noneMatch(Subtype::unknown)) {
            changes.reportLost(" and " + newType.name() + " has no @UnknownValue, so rows that hold it could not be"
                    + " read. Keep it, add an @UnknownValue subtype");
            old.subtype(SealedDescriptor.NO_ID)
                    .ifPresent(was -> problems.add(path + "." + was.name() + " is no longer the @UnknownValue, so rows"
                            + " that hold it could not be read. Keep an @UnknownValue subtype."));
        }
        changes.record(newType, history);
    }

    private static Version<ColumnDescriptor> version(StructDescriptor struct) {
        return new Version<>(struct.valueColumns(), struct.keyColumns(), struct.retired());
    }

    /** An {@code @UnknownValue} without an id is no member: any other one can take its place. */
    private static Version<Subtype> version(SealedDescriptor type) {
        List<Subtype> withIds = type.subtypes().stream()
                .filter(subtype -> !subtype.storedKey().equals(SealedDescriptor.NO_ID))
                .toList();
        return new Version<>(withIds, List.of(), type.retired());
    }

    private static Version<Constant> version(EnumDescriptor type) {
        return new Version<>(type.constants(), List.of(), type.retired());
    }
}
