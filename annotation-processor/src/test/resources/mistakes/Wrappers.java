package mistakes;

import dev.tsubu.annotations.*;
import java.util.*;
import org.jspecify.annotations.*;

class Wrappers {
    record UserId(long value) {}

    record Point(int x, int y) {}

    record Pair<T>(T first, T second) {}

    @Model
    record Unmarked(
            @Key UserId id,
            // error: [UnsupportedType] Unmarked.id holds mistakes.Wrappers.UserId, which cannot be stored. Mark that type @Inline, to store it as its one field.
            UserId friend,
            // error: [UnsupportedType] Unmarked.friend holds mistakes.Wrappers.UserId, which cannot be stored. Mark that type @Inline, to store it as its one field, or @Embeddable, to let it gain more.
            Map<UserId, String> names,
            // error: [UnsupportedType] Unmarked.names holds mistakes.Wrappers.UserId, which cannot be stored. Mark that type @Inline, to store it as its one field.
            @Unique Point place,
            // error: [UnsupportedType] Unmarked.place holds mistakes.Wrappers.Point, which cannot be stored. Store it as text or an integer, with @Convert on that type or on the column.
            Pair<String> pair) {}
            // error: [UnsupportedType] Unmarked.pair holds mistakes.Wrappers.Pair<java.lang.String>, which cannot be stored. It has type parameters, so @Convert the column.

    @Inline
    record Two(int x, int y) {}
    // error: [BadInline] Two is @Inline, so it must be a record of one field. Use @Embeddable or @Convert instead.

    @Inline
    static class NoRecord {}
    // error: [BadInline] NoRecord is @Inline, so it must be a record of one field. Use @Embeddable or @Convert instead.

    @Inline
    record Maybe(
            @Nullable String value) {}
            // error: [BadInline] Maybe.value takes null, which would be stored as a null Maybe is. Let the column take null instead.

    @Inline
    record Tree(List<Tree> children) {}
    // error: [BadInline] Tree is stored as a type that holds Tree again, without end. Mark it @Embeddable instead.

    @Inline
    record Nest<T>(List<Nest<List<T>>> inner) {}
    // error: [BadInline] Nest is stored as a type that holds Nest again, without end. Mark it @Embeddable instead.

    @Inline
    @Embeddable
    record Both(
    // error: [MisplacedAnnotation] Both is stored as its field, where @Embeddable has no effect. Remove it.
            @Column(rename = 1) int value) {}
            // error: [MisplacedAnnotation] Both.value is the field of an @Inline record, where @Column has no effect. Remove it.

    @Inline
    record Ratio(double value) {}

    @Convert(ToList.class)
    record Chain(int x) {}
    // error: [BadConverter] Chain is stored as a type that holds Chain again, without end. Mark it @Embeddable instead.

    @Convert(ToList.class)
    record Stranger(int x) {}
    // error: [BadConverter] Stranger cannot use ToList, which converts mistakes.Wrappers.Chain, not mistakes.Wrappers.Stranger.

    static class ToList implements Converter<Chain, List<Chain>> {
        public List<Chain> toStored(Chain value) { return List.of(); }
        public Chain fromStored(List<Chain> stored) { return new Chain(0); }
    }

    @Model
    record Row(
            @Key Ratio ratio,
            // error: [BadKey] Row.ratio is a key, so it must be text, an integer, a boolean, a UUID, an enum, an Instant, a local date or time, or an @Inline record of one. Change its type, or @Convert it to one.
            @Default("half") Ratio other,
            // error: [BadDefault] Row.other has the default "half", which is not a valid Double.
            @Default("en_US") Locale locale,
            // error: [BadDefault] Row.locale has the default "en_US", which is not a valid Locale.
            @Index(orderBy = "locale") String group,
            // error: [BadOrderBy] Row.group is ordered by Row.locale, which has no order. Use a number, text, a time or a date.
            Two two,
            NoRecord noRecord,
            Maybe maybe,
            Tree tree,
            Nest<String> nest,
            Both both,
            Chain chain,
            Stranger stranger) {}
}
