package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.DescriptorPrinter;
import dev.tsubu.internal.schema.LineTokens;
import dev.tsubu.internal.schema.Member;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Matches the columns, constants or subtypes of two versions of a type, and applies the rules on ids and stored names. */
final class MemberChanges<M extends Member> {
    /** One version of a type; {@code keyColumns} are not matched here, but their ids are taken. */
    record Version<M extends Member>(List<M> members, List<M> keyColumns, List<StoredKey> retired) {
        Stream<StoredKey> usedKeys() {
            return Stream.concat(
                    Stream.concat(members.stream(), keyColumns.stream()).map(Member::storedKey), retired.stream());
        }
    }

    private final String path;
    private final Version<M> old;
    private final Version<M> now;
    private final List<Removed> removedEarlier;
    private final List<String> problems;
    private final Map<M, M> kept = new LinkedHashMap<>();
    private final List<M> added;
    private final List<M> dropped;

    MemberChanges(String path, Version<M> old, List<Removed> removedEarlier, Version<M> now, List<String> problems) {
        this.path = path;
        this.old = old;
        this.now = now;
        this.removedEarlier = removedEarlier;
        this.problems = problems;
        this.added = new ArrayList<>(now.members());
        this.dropped = new ArrayList<>(old.members());
    }

    /**
     * Sorts the members into kept, added and dropped; one that breaks a rule is reported and is none of them.
     *
     * @param alike whether an added member could be a dropped one under another name
     */
    void match(BiPredicate<M, M> alike) {
        now.keyColumns().forEach(this::checkUnused);
        for (M is : now.members()) {
            old.members().stream()
                    .filter(was ->
                            was.name().equals(is.name()) && !was.storedKey().equals(is.storedKey()) && !isRetired(was))
                    .findFirst()
                    .ifPresent(was -> reportMove(was, is));
        }
        for (M is : List.copyOf(added)) {
            Optional<M> same = storedAs(is.storedKey(), dropped);
            if (same.isPresent()) {
                kept.put(same.get(), is);
                dropped.remove(same.get());
                added.remove(is);
            } else {
                checkUnused(is);
            }
        }
        for (M is : List.copyOf(added)) {
            // Two different ids are the user's word that these are different things. A name is no such word.
            dropped.stream()
                    .filter(was -> !isRetired(was) && (isByName(was) || isByName(is)) && alike.test(was, is))
                    .findFirst()
                    .ifPresent(was -> reportMove(was, is));
        }
    }

    /** Passes the old and the new version of each member that kept its stored key. */
    void forEachKept(BiConsumer<M, M> action) {
        kept.forEach(action);
    }

    /**
     * Reports a kept member that has another name under its id. The lock cannot tell a rename from a new meaning, so
     * the user says which by editing the name in the lock.
     */
    void checkSameName(StoredType owner, M was, M is) {
        if (!isByName(was) && !was.name().equals(is.name())) {
            problems.add(path + "." + is.name() + " uses " + describe(is.storedKey()) + ", under which rows hold '"
                    + was.name() + "'. If it is that one renamed, confirm it: change '"
                    + DescriptorPrinter.member(owner, was) + "' in the lock to '" + DescriptorPrinter.member(owner, is)
                    + "'. If it means something else, give it " + freshKey(is.storedKey()) + ".");
        }
    }

    List<M> added() {
        return added;
    }

    List<M> dropped() {
        return dropped;
    }

    /** Reports each member that is gone and not retired; {@code harm} says what would follow, and what to do. */
    void reportLost(String harm) {
        lost().stream()
                .filter(was -> !isRetired(was))
                .forEach(was -> problems.add(path + "." + was.name() + " is removed" + harm
                        + ", or, once no row holds it, declare " + retire(was) + "."));
    }

    /** Returns all that the type has had and has no more, in this release or an earlier one. */
    private List<Member> lost() {
        return Stream.<Member>concat(removedEarlier.stream(), dropped.stream())
                .filter(member -> storedAs(member.storedKey(), now.members()).isEmpty())
                .toList();
    }

    private boolean isRetired(Member member) {
        return now.retired().contains(member.storedKey()) || old.retired().contains(member.storedKey());
    }

    void record(StoredType owner, History history) {
        lost().forEach(member -> history.removed(owner, member));
        history.retired(owner, old.retired());
    }

    /** Returns advice on a stored key to use in place of {@code taken}. */
    String freshKey(StoredKey taken) {
        if (taken instanceof StoredKey.Name) {
            return "a stored name or an id that was never used";
        }
        long highest = Stream.of(
                        old.usedKeys(), now.usedKeys(), removedEarlier.stream().map(Removed::storedKey))
                .flatMap(keys -> keys)
                .mapToLong(MemberChanges::idOf)
                .max()
                .orElse(0);
        return "an id that was never used (such as " + (highest + 1) + ")";
    }

    static String moved(String path, Member was, Member is) {
        return path + "." + is.name()
                + (was.name().equals(is.name()) ? "" : " looks like '" + was.name() + "' renamed. It")
                + " is stored under " + describe(is.storedKey()) + ", but rows hold it under "
                + describe(was.storedKey()) + ", so their values would be lost. Keep that with " + annotation(was);
    }

    private static String annotation(Member member) {
        if (member.storedKey() instanceof StoredKey.Id id) {
            return (member instanceof SealedDescriptor.Subtype ? "@Subtype(" : "@Column(rename = ") + id.id() + ")";
        }
        return "@Column(name = " + quotedName(member) + ")";
    }

    static String retire(Member member) {
        return "@Retired(" + (member.storedKey() instanceof StoredKey.Id id ? id.id() : "names = " + quotedName(member))
                + ")";
    }

    static String describe(StoredKey key) {
        return key instanceof StoredKey.Name name ? "the name " + LineTokens.quoted(name.name()) : "id " + idOf(key);
    }

    private void reportMove(M was, M is) {
        problems.add(moved(path, was, is) + ", or, to give up the old values, declare " + retire(was) + ".");
        dropped.remove(was);
        added.remove(is);
    }

    private void checkUnused(M is) {
        Optional<Removed> former = storedAs(is.storedKey(), removedEarlier);
        if (former.isPresent() || old.retired().contains(is.storedKey())) {
            problems.add(path + "." + is.name() + " uses " + describe(is.storedKey()) + ", which "
                    + former.map(member -> "belonged to the removed '" + member.name() + "'")
                            .orElse("was retired")
                    + ", so old rows would be misread. Give it " + freshKey(is.storedKey()) + ".");
            added.remove(is);
        }
    }

    private static <T extends Member> Optional<T> storedAs(StoredKey key, List<T> members) {
        return members.stream().filter(member -> member.storedKey().equals(key)).findFirst();
    }

    private static boolean isByName(Member member) {
        return member.storedKey() instanceof StoredKey.Name;
    }

    private static String quotedName(Member member) {
        return LineTokens.quoted(((StoredKey.Name) member.storedKey()).name());
    }

    private static long idOf(StoredKey key) {
        return key instanceof StoredKey.Id id ? id.id() : 0;
    }
}
