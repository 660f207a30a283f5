package mistakes;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

class Foreign {
    @interface Transient {}

    @interface Version {}

    @Model
    static class Entity {
        @Key int id;
        @Transient String secret;
        // error: [ForeignAnnotation] Entity.secret has @mistakes.Foreign.Transient, which Tsubu does not obey. To leave it out, declare it transient. To store it, add @Column.
        @Version long version;
        // error: [ForeignAnnotation] Entity.version has @mistakes.Foreign.Version, which Tsubu does not obey. To have versions checked, add @dev.tsubu.annotations.Version. To store it as a plain column, add @Column.
        String byProperty;
        // error: [ForeignAnnotation] Entity.byProperty has @mistakes.Foreign.Transient, which Tsubu does not obey. To leave it out, declare it transient. To store it, add @Column.

        @Transient
        String getByProperty() {
            return byProperty;
        }
    }

    @Model
    record Document(
            @Key int id,
            @Transient String secret) {}
            // error: [ForeignAnnotation] Document.secret has @mistakes.Foreign.Transient, which Tsubu does not obey. To leave it out, make it a method instead of a component. To store it, add @Column.

    @Model
    static class TookTheAdvice {
        @Key int id;
        @Transient transient String leftOut;
        @Transient @Column String stored;
        @Version @dev.tsubu.annotations.Version long checked;
        @Version @Column long plain;
    }
}
