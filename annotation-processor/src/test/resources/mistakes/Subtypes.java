package mistakes;

import dev.tsubu.annotations.*;

class Subtypes {
    sealed interface Unmarked {}

    record Only() implements Unmarked {}

    interface Open {}

    @Embeddable
    sealed interface Result<T> {}
    // error: [BadClass] Result cannot be stored. A sealed type must have no type parameters.

    @Subtype(1)
    record Ok<T>(T value) implements Result<T> {}

    @Embeddable
    @Retired(3)
    @IgnoreNull
    sealed interface Payment {}
    // error: [MisplacedAnnotation] Payment is a sealed type, where @IgnoreNull has no effect. Remove it.

    @Subtype(1)
    record Card() implements Payment {}

    @Subtype(1)
    record Cash() implements Payment {}
    // error: [DuplicateId] Cash uses id 1, as Card does. One would be read as the other. Use id 4, the next unused one.

    @Subtype(3)
    record Cheque() implements Payment {}
    // error: [Retired] Cheque uses id 3, which is retired. Stored rows would be misread. Use id 4, the next unused one.

    @Subtype(0)
    record Coupon() implements Payment {}
    // error: [BadId] Coupon uses id 0, but ids start at 1.

    record Transfer() implements Payment {}
    // error: [BadSubtype] Transfer is a subtype of Payment, so it is stored under an id. Give it one with @Subtype.

    enum Free implements Payment {}
    // error: [BadSubtype] Free is a subtype of Payment, so it must be a record, a class or a sealed interface.

    non-sealed interface Any extends Payment {}
    // error: [BadSubtype] Any is a subtype of Payment, so it must be a record, a class or a sealed interface.

    @UnknownValue
    record Other(String why) implements Payment {}
    // error: [BadUnknownValue] Other is an @UnknownValue, so there is nothing to fill its fields with. Mark a subtype that has no fields.

    @UnknownValue
    record Another() implements Payment {}
    // error: [BadUnknownValue] Another is a second @UnknownValue, after Other. Keep one.

    @Model
    record Row(
            @Key int id,
            Unmarked unmarked,
            // error: [UnsupportedType] Row.unmarked holds mistakes.Subtypes.Unmarked, which cannot be stored. Mark that type @Embeddable, and give each of its subtypes an id with @Subtype.
            Open open,
            // error: [UnsupportedType] Row.open holds mistakes.Subtypes.Open, which cannot be stored. Make that type sealed and @Embeddable, and give each of its subtypes an id with @Subtype.
            Result<String> result,
            @Default("Card") Payment payment,
            // error: [BadDefault] Row.payment is a sealed type, which takes no @Default. Make it nullable or Optional.
            @Unique Payment indexed) {}
            // error: [BadIndex] Row.indexed has an index on 'indexed', which is or holds a map, a sealed type or a nested collection. Index a column with one value, or a list or a set of such values.
}
